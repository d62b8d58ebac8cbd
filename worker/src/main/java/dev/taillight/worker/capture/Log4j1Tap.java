package dev.taillight.worker.capture;

import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.worker.log.OpenLine;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Category;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;
import org.apache.log4j.MDC;
import org.apache.log4j.spi.LoggingEvent;

/**
 * Captures the real Log4j 1, or reload4j, with an appender at its root. It has no hook before its
 * level check, so a job gets only what its configuration enables, and is told if it asks for more.
 */
final class Log4j1Tap implements Tap {
  private final LogSink sink;
  private final Problems problems;
  private final Map<Category, Copier> copiers = new HashMap<>();

  Log4j1Tap(LogSink sink, Problems problems) {
    this.sink = sink;
    this.problems = problems;
  }

  @Override
  public void refresh() {
    attach();
    for (LogLevels job : sink.levels()) {
      boolean rootDiscards = discards(LogManager.getRootLogger(), job.defaultLevel());
      if (rootDiscards
          || job.overrides().entrySet().stream()
              .anyMatch(each -> discards(LogManager.getLogger(each.getKey()), each.getValue()))) {
        problems.add(
            "Log4j 1 discards lines that the job's levels ask for. Lower its own levels, or replace"
                + " its jar with log4j-1.2-api or log4j-over-slf4j.");
      }
    }
  }

  // Nothing says when its configuration is reset.
  @Override
  public void tick(long nowNanos) {
    attach();
  }

  @Override
  public void close() {
    copiers.forEach(Category::removeAppender);
  }

  private void attach() {
    attach(LogManager.getRootLogger());
    for (Iterator<?> all = LogManager.getCurrentLoggers().asIterator(); all.hasNext(); ) {
      attach((Category) all.next());
    }
  }

  private void attach(Category logger) {
    if (isTop(logger)) {
      Copier copier = copiers.computeIfAbsent(logger, owner -> new Copier(owner));
      if (!logger.isAttached(copier)) {
        logger.addAppender(copier);
      }
    }
  }

  private static boolean isTop(Category logger) {
    return logger.getParent() == null || !logger.getAdditivity();
  }

  private static boolean discards(Category logger, LogLevel wanted) {
    return wanted.compareTo(levelOf(logger.getEffectiveLevel())) < 0;
  }

  private static LogLevel levelOf(Level level) {
    int rank = level.toInt();
    if (rank >= Level.WARN_INT) {
      return rank >= Level.ERROR_INT ? LogLevel.ERROR : LogLevel.WARN;
    }
    return rank >= Level.INFO_INT
        ? LogLevel.INFO
        : rank >= Level.DEBUG_INT ? LogLevel.DEBUG : LogLevel.TRACE;
  }

  private final class Copier extends AppenderSkeleton {
    private final Category owner;

    Copier(Category owner) {
      this.owner = owner;
    }

    // The inherited method refuses all events once a reset has closed this appender.
    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    public void doAppend(LoggingEvent event) {
      try {
        if (isTop(owner)) {
          append(event);
        }
      } catch (Throwable e) {
        problems.misfit(Library.LOG4J_1, e);
      }
    }

    @Override
    protected void append(LoggingEvent event) {
      Throwable thrown =
          event.getThrowableInformation() == null
              ? null
              : event.getThrowableInformation().getThrowable();
      String logger = Objects.requireNonNullElse(event.getLoggerName(), "");
      OpenLine line = sink.open(logger, levelOf(event.getLevel()), thrown);
      if (line != null) {
        // Not the event's own copy, which SLF4J's fluent API leaves empty.
        Map<?, ?> mdc = MDC.getContext();
        line.commit(
            event.getTimeStamp(),
            OpenLine.render(LoggingEvent::getRenderedMessage, event),
            thrown,
            line.mdcOf(mdc));
      }
    }

    @Override
    public boolean requiresLayout() {
      return false;
    }

    @Override
    public void close() {}
  }
}
