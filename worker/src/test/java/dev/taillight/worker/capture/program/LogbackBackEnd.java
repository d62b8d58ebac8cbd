package dev.taillight.worker.capture.program;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.joran.JoranConfigurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.FileAppender;
import ch.qos.logback.core.joran.spi.JoranException;
import dev.taillight.model.log.LogLevel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;

public final class LogbackBackEnd implements BackEnd {
  private final LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();

  @Override
  public void configure() throws JoranException {
    JoranConfigurator configurator = new JoranConfigurator();
    configurator.setContext(context);
    context.reset();
    configurator.doConfigure(BackEnd.resource("logback.xml"));
  }

  @Override
  public void setLevel(String logger, LogLevel level) {
    context.getLogger(logger).setLevel(Level.valueOf(level.name()));
  }

  @Override
  public void divert(String logger, Path file) {
    PatternLayoutEncoder encoder = new PatternLayoutEncoder();
    encoder.setContext(context);
    encoder.setPattern("%p %m%n");
    encoder.start();
    FileAppender<ILoggingEvent> appender = new FileAppender<>();
    appender.setContext(context);
    appender.setFile(file.toString());
    appender.setEncoder(encoder);
    appender.start();
    context.getLogger(logger).addAppender(appender);
    context.getLogger(logger).setAdditive(false);
  }

  @Override
  public List<Object> hooks() {
    List<Object> hooks = new ArrayList<>(context.getTurboFilterList());
    hooks.addAll(context.getCopyOfListenerList());
    for (Logger logger : context.getLoggerList()) {
      logger
          .iteratorForAppenders()
          .forEachRemaining(appender -> {
            hooks.add(appender);
            hooks.addAll(appender.getCopyOfAttachedFiltersList());
          });
    }
    return hooks;
  }
}
