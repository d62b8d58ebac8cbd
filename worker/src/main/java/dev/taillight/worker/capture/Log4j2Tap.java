package dev.taillight.worker.capture;

import static java.util.Objects.requireNonNull;

import dev.taillight.worker.log.WorkerLog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.impl.Log4jContextFactory;

/** Captures Log4j 2, and all that is bridged into it. Each class loader may have a context. */
final class Log4j2Tap implements Tap {
  private final LogSink sink;
  private final Problems problems;
  private final Map<LoggerContext, Log4j2Hooks> hooks = new HashMap<>();

  Log4j2Tap(LogSink sink, Problems problems) {
    this.sink = sink;
    this.problems = problems;
  }

  @Override
  public void refresh() {
    if (!(LogManager.getFactory() instanceof Log4jContextFactory factory)) {
      return;
    }
    if (hooks.isEmpty()) {
      // This starts the context if nothing has logged yet.
      LogManager.getContext(false);
    }
    List<LoggerContext> contexts = factory.getSelector().getLoggerContexts();
    for (LoggerContext context : List.copyOf(hooks.keySet())) {
      if (!contexts.contains(context)) {
        requireNonNull(hooks.remove(context)).close();
      }
    }
    for (LoggerContext context : contexts) {
      hooks.computeIfAbsent(context, unseen -> new Log4j2Hooks(unseen, sink, problems)).refresh();
    }
  }

  @Override
  public void flush(WorkerLog ending) {
    hooks.values().forEach(Log4j2Hooks::awaitQueued);
  }

  @Override
  public void close() {
    hooks.values().forEach(Log4j2Hooks::close);
  }
}
