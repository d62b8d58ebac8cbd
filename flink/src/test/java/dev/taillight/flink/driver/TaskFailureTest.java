package dev.taillight.flink.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeoutException;
import org.apache.flink.runtime.io.network.netty.exception.RemoteTransportException;
import org.apache.flink.runtime.jobmaster.JobMasterException;
import org.apache.flink.streaming.runtime.tasks.ExceptionInChainedOperatorException;
import org.apache.flink.util.ExceptionUtils;
import org.junit.jupiter.api.Test;

class TaskFailureTest {
  @Test
  void aTaskManagerThatWasGivenUpIsLost() {
    TaskFailure failure =
        failureOn("one", new JobMasterException("TaskManager with id one is no longer reachable."));

    assertThat(failure.isClusterTrouble()).isTrue();
    assertThat(failure.lossOf("one")).contains("TaskManager with id one is no longer reachable.");
    assertThat(failure.lossOf("two")).isEmpty();
  }

  @Test
  void aBrokenConnectionPointsAtTheOtherEnd() {
    TaskFailure failure =
        failureOn(
            "tm-2",
            new IOException(
                "reading",
                new RemoteTransportException(
                    "Connection unexpectedly closed by remote task manager 'host:1 [ tm-10 ] '.",
                    InetSocketAddress.createUnresolved("host", 1))));

    assertThat(failure.isClusterTrouble()).isTrue();
    assertThat(failure.suspicionOf("tm-10"))
        .get()
        .asString()
        .startsWith("Connection unexpectedly closed");
    assertThat(failure.suspicionOf("tm-1")).isEmpty();
    assertThat(failure.lossOf("tm-2")).isEmpty();
  }

  @Test
  void theUsersOwnWordsLoseNoWorker() {
    TaskFailure failure =
        failureOn(
            "one",
            new ExceptionInChainedOperatorException(
                new TimeoutException("The database is no longer reachable.")));

    assertThat(failure.isClusterTrouble()).isFalse();
    assertThat(failure.lossOf("one")).isEmpty();
  }

  @Test
  void framesAreReadBackByCause() {
    Throwable cause = new IllegalStateException("inner");
    cause.setStackTrace(
        new StackTraceElement[] {
          new StackTraceElement("app", "module", "1", "example.Fn$1", "process", "Fn.java", 3)
        });

    Throwable frames = failureOn("one", new IOException("outer", cause)).frames();

    assertThat(frames.getStackTrace()[0].getClassName()).isEqualTo(getClass().getName());
    assertThat(frames.getCause().getStackTrace())
        .extracting(StackTraceElement::getClassName)
        .containsExactly("example.Fn$1");
  }

  private static TaskFailure failureOn(String taskManager, Throwable thrown) {
    return new TaskFailure("vertex", 0, 0, taskManager, ExceptionUtils.stringifyException(thrown));
  }
}
