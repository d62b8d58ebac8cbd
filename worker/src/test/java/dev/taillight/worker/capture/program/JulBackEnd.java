package dev.taillight.worker.capture.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.taillight.model.log.LogLevel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.logging.FileHandler;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

public final class JulBackEnd implements BackEnd {
  private final Map<String, Logger> kept = new HashMap<>();

  @Override
  public void configure() throws IOException {
    String properties = "handlers=java.util.logging.ConsoleHandler\n.level=INFO";
    LogManager.getLogManager()
        .readConfiguration(new ByteArrayInputStream(properties.getBytes(UTF_8)));
    logger("").addHandler(fileHandler(BackEnd.folder().resolve("main.log")));
    logger("app.async").addHandler(fileHandler(BackEnd.folder().resolve("queued.log")));
    logger("app.filtered").setFilter(record -> !record.getMessage().contains("secret"));
    logger("app.filtered").addHandler(new Printing());
    logger("app.added").setUseParentHandlers(true);
    setLevel("app.silenced", LogLevel.ERROR);
    divert("app.apart", BackEnd.folder().resolve("apart.log"));
  }

  @Override
  public void setLevel(String logger, LogLevel level) {
    logger(logger).setLevel(level == LogLevel.DEBUG ? Level.FINE : Level.SEVERE);
  }

  @Override
  public void divert(String logger, Path file) throws IOException {
    logger(logger).addHandler(fileHandler(file));
    logger(logger).setUseParentHandlers(false);
  }

  @Override
  public List<Object> hooks() {
    return hooksOf(new TreeMap<>(kept).values());
  }

  static List<Object> hooksOf(Collection<Logger> loggers) {
    List<Object> hooks = new ArrayList<>();
    for (Logger logger : loggers) {
      hooks.add(logger.getLevel() == null ? null : logger.getLevel().getClass());
      hooks.add(logger.getLevel());
      hooks.add(logger.getFilter());
      for (Handler handler : logger.getHandlers()) {
        hooks.add(handler);
        hooks.add(handler.getFilter());
      }
    }
    return hooks;
  }

  private Logger logger(String name) {
    return kept.computeIfAbsent(name, Logger::getLogger);
  }

  private static Handler fileHandler(Path file) throws IOException {
    Handler handler = new FileHandler(file.toString(), true);
    handler.setFormatter(new SimpleFormatter());
    return handler;
  }

  /** Like most handlers that users write, it ignores its level and its filter. */
  private static final class Printing extends Handler {
    @Override
    public void publish(LogRecord record) {
      System.out.println("handled " + record.getMessage());
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
