package dev.taillight.worker.capture.program;

import dev.taillight.model.log.LogLevel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.log4j.FileAppender;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;
import org.apache.log4j.PropertyConfigurator;
import org.apache.log4j.SimpleLayout;

public final class Log4j1BackEnd implements BackEnd {
  @Override
  public void configure() {
    LogManager.resetConfiguration();
    PropertyConfigurator.configure(BackEnd.resource("log4j.properties"));
  }

  @Override
  public void setLevel(String logger, LogLevel level) {
    LogManager.getLogger(logger).setLevel(Level.toLevel(level.name()));
  }

  @Override
  public void divert(String logger, Path file) throws IOException {
    LogManager.getLogger(logger).addAppender(new FileAppender(new SimpleLayout(), file.toString()));
    LogManager.getLogger(logger).setAdditivity(false);
  }

  @Override
  public List<Object> hooks() {
    List<Object> hooks = new ArrayList<>();
    for (var logger : List.of(LogManager.getRootLogger(), LogManager.getLogger("app.apart"))) {
      for (var all = logger.getAllAppenders(); all.hasMoreElements(); ) {
        hooks.add(all.nextElement());
      }
    }
    return hooks;
  }
}
