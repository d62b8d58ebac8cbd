package dev.taillight.spark.driver;

import java.util.function.Supplier;
import org.apache.spark.SparkFirehoseListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.jspecify.annotations.Nullable;

/**
 * Listens to a context from its first event. Beam creates the context and starts the job in one
 * call, so the only way in is Spark's own setting, which takes a class name.
 */
public final class StartingListener extends SparkFirehoseListener {
  private static final String SETTING = "spark.extraListeners";

  private static volatile @Nullable JobListener starting;

  private final @Nullable JobListener listener = starting;

  /** Runs {@code run} so that the context which it creates reports to {@code listener}. */
  static synchronized <T> T during(JobListener listener, Supplier<T> run) {
    String theirs = System.getProperty(SETTING);
    System.setProperty(
        SETTING,
        (theirs == null || theirs.isBlank() ? "" : theirs + ",")
            + StartingListener.class.getName());
    starting = listener;
    try {
      return run.get();
    } finally {
      starting = null;
      if (theirs == null) {
        System.clearProperty(SETTING);
      } else {
        System.setProperty(SETTING, theirs);
      }
    }
  }

  @Override
  public void onEvent(SparkListenerEvent event) {
    if (listener != null) {
      listener.onEvent(event);
    }
  }
}
