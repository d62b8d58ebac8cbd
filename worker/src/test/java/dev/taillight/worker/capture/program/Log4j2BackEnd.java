package dev.taillight.worker.capture.program;

import dev.taillight.model.log.LogLevel;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Filter;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.filter.CompositeFilter;
import org.apache.logging.log4j.core.impl.Log4jLogEvent;

public final class Log4j2BackEnd implements BackEnd {
  private final LoggerContext context = (LoggerContext) LogManager.getContext(false);

  @Override
  public void configure() throws URISyntaxException {
    context.setConfigLocation(BackEnd.resource("log4j2.xml").toURI());
  }

  @Override
  public void setLevel(String logger, LogLevel level) {
    Configurator.setLevel(logger, Level.valueOf(level.name()));
  }

  @Override
  public void divert(String logger, Path file) throws IOException {
    Appender appender =
        WriterAppender.createAppender(
            null, null, Files.newBufferedWriter(file), "added", false, true);
    appender.start();
    LoggerConfig config = new LoggerConfig(logger, Level.INFO, false);
    config.addAppender(appender, null, null);
    context.getConfiguration().addLogger(logger, config);
    context.updateLoggers();
  }

  @Override
  public List<Object> hooks() {
    Configuration configuration = context.getConfiguration();
    List<Object> hooks = new ArrayList<>(filtersOf(configuration.getFilter()));
    hooks.add(configuration.getNanoClock());
    hooks.add(Log4jLogEvent.getNanoClock());
    for (LoggerConfig config : new TreeMap<>(configuration.getLoggers()).values()) {
      hooks.addAll(filtersOf(config.getFilter()));
      hooks.add(config.getLogEventFactory());
      hooks.add(config.getLevel());
    }
    return hooks;
  }

  @Override
  public List<String> asyncFiles() {
    return List.of("queued.log", "ring.log");
  }

  private static List<Filter> filtersOf(Filter filter) {
    return filter instanceof CompositeFilter all
        ? List.of(all.getFiltersArray())
        : Stream.ofNullable(filter).toList();
  }
}
