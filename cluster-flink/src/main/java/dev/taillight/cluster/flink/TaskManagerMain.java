package dev.taillight.cluster.flink;

import dev.taillight.worker.thread.OwnThreads;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.flink.runtime.taskexecutor.TaskManagerRunner;

/** Flink's task manager, ending when the process that started it does, however that ends. */
public final class TaskManagerMain {
  private TaskManagerMain() {}

  public static void main(String[] arguments) throws Exception {
    InputStream fromParent = System.in;
    System.setIn(InputStream.nullInputStream());
    OwnThreads.start(
        "taillight-parent",
        () -> {
          try {
            fromParent.transferTo(OutputStream.nullOutputStream());
          } catch (IOException e) {
            // A broken pipe also means that the parent is gone.
          }
          System.exit(0);
        });
    TaskManagerRunner.main(arguments);
  }
}
