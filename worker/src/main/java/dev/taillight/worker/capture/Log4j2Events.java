package dev.taillight.worker.capture;

import dev.taillight.model.log.LogLevel;
import dev.taillight.worker.log.LineOpener;
import dev.taillight.worker.log.OpenLine;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.message.Message;

/** Makes lines of Log4j 2's events. */
final class Log4j2Events {
  private Log4j2Events() {}

  static void copy(LogEvent event, LineOpener opener) {
    String logger = Objects.requireNonNullElse(event.getLoggerName(), "");
    OpenLine line = opener.open(logger, levelOf(event.getLevel()), event.getThrown());
    if (line != null) {
      line.commit(
          event.getTimeMillis(),
          OpenLine.render(Message::getFormattedMessage, event.getMessage()),
          event.getThrown(),
          mdcOf(event, line));
    }
  }

  static LogLevel levelOf(Level level) {
    int rank = level.intLevel();
    if (rank <= Level.WARN.intLevel()) {
      return rank <= Level.ERROR.intLevel() ? LogLevel.ERROR : LogLevel.WARN;
    }
    return rank <= Level.INFO.intLevel()
        ? LogLevel.INFO
        : rank <= Level.DEBUG.intLevel() ? LogLevel.DEBUG : LogLevel.TRACE;
  }

  private static Map<String, String> mdcOf(LogEvent event, OpenLine line) {
    if (event.getContextData().isEmpty()) {
      return Map.of();
    }
    Map<String, String> mdc = new TreeMap<>();
    event.getContextData().forEach((key, value) -> line.keep(key, value, mdc));
    return Collections.unmodifiableMap(mdc);
  }
}
