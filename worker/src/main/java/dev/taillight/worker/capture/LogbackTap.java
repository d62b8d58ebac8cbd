package dev.taillight.worker.capture;

import ch.qos.logback.classic.LoggerContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Captures Logback, and all that is bridged into it, once it is SLF4J's provider. */
final class LogbackTap implements Tap {
  private final LogSink sink;
  private final Problems problems;

  private @Nullable LogbackHooks hooks;

  LogbackTap(LogSink sink, Problems problems) {
    this.sink = sink;
    this.problems = problems;
  }

  @Override
  public void refresh() {
    // While another thread is starting SLF4J, it gives out a stand-in.
    if (hooks == null && LoggerFactory.getILoggerFactory() instanceof LoggerContext loggers) {
      hooks = new LogbackHooks(loggers, sink, problems);
    }
    if (hooks != null) {
      hooks.refresh();
    }
  }

  @Override
  public void close() {
    if (hooks != null) {
      hooks.close();
    }
  }
}
