package dev.taillight.worker.capture;

import dev.taillight.worker.capture.program.BackEnd;
import dev.taillight.worker.capture.program.JulBackEnd;
import dev.taillight.worker.capture.program.Log4j1BackEnd;
import dev.taillight.worker.capture.program.Log4j2BackEnd;
import dev.taillight.worker.capture.program.LogbackBackEnd;
import java.nio.file.Path;

/** The mixes of logging jars that users have. */
enum SetUp {
  LOG4J2_AS_ON_SPARK(Log4j2BackEnd.class, Jars.SPARK, "-Dfluent=true"),
  LOG4J2_ALL_ASYNC(
      Log4j2BackEnd.class,
      Jars.SPARK,
      "-Dfluent=true",
      "-DjulToSlf4j=true",
      "-Dlog4j2.contextSelector=org.apache.logging.log4j.core.async.AsyncLoggerContextSelector"),
  LOG4J2_AS_ON_FLINK(
      Log4j2BackEnd.class,
      "slf4j-api-1.7.36 log4j-api-2.17.1 log4j-core-2.17.1 log4j-slf4j-impl-2.17.1"
          + " log4j-1.2-api-2.17.1 jul-to-slf4j-1.7.36 commons-logging-1.2 disruptor-3.4.4",
      "-DjulToSlf4j=true",
      "-Dlog4j2.enableThreadlocals=false"),
  LOG4J2_NEWEST(
      Log4j2BackEnd.class,
      "slf4j-api-2.0.20 log4j-api-2.26.1 log4j-core-2.26.1 log4j-slf4j2-impl-2.26.1"
          + " log4j-1.2-api-2.26.1 log4j-jul-2.26.1 commons-logging-1.2 disruptor-3.4.4",
      "-Dfluent=true",
      "-Djava.util.logging.manager=org.apache.logging.log4j.jul.LogManager"),
  LOGBACK(
      LogbackBackEnd.class,
      "slf4j-api-2.0.20 logback-classic-1.6.10 logback-core-1.6.10 log4j-over-slf4j-2.0.20"
          + " jcl-over-slf4j-2.0.20 jul-to-slf4j-2.0.20 "
          + Jars.LOG4J2_TO_SLF4J,
      "-Dfluent=true",
      "-DjulToSlf4j=true"),
  LOGBACK_OLDEST(
      LogbackBackEnd.class,
      "slf4j-api-1.7.36 logback-classic-1.2.13 logback-core-1.2.13 log4j-over-slf4j-1.7.36"
          + " commons-logging-1.2 "
          + Jars.LOG4J2_TO_SLF4J),
  JUL(
      JulBackEnd.class,
      "slf4j-api-2.0.20 slf4j-jdk14-2.0.20 log4j-over-slf4j-2.0.20 jcl-over-slf4j-2.0.20 "
          + Jars.LOG4J2_TO_SLF4J,
      "-Dfluent=true"),
  LOG4J1(
      Log4j1BackEnd.class,
      "slf4j-api-2.0.20 slf4j-reload4j-2.0.20 reload4j-1.2.27 commons-logging-1.2 "
          + Jars.LOG4J2_TO_SLF4J,
      "-Dfluent=true",
      "-DkeepsLevels=true");

  private final Class<? extends BackEnd> backEnd;
  private final String jars;
  private final String flags;

  private static final class Jars {
    static final String LOG4J2_TO_SLF4J = "log4j-api-2.20.0 log4j-to-slf4j-2.20.0";
    static final String SPARK =
        "slf4j-api-2.0.20 log4j-api-2.20.0 log4j-core-2.20.0 log4j-slf4j2-impl-2.20.0"
            + " log4j-1.2-api-2.20.0 jcl-over-slf4j-2.0.20 jul-to-slf4j-2.0.20 disruptor-3.4.4";
  }

  SetUp(Class<? extends BackEnd> backEnd, String jars, String... flags) {
    this.backEnd = backEnd;
    this.jars = jars;
    this.flags = String.join(" ", flags);
  }

  Outcome run(Class<?> main, Path folder, String... arguments) throws Exception {
    return Outcome.of(
        jars, ("-DbackEnd=" + backEnd.getName() + " " + flags).strip(), main, folder, arguments);
  }

  boolean hasFluentApi() {
    return flags.contains("fluent");
  }

  /** Whether a job can have lines that the user's own levels leave out. */
  boolean canLowerLevels() {
    return !flags.contains("keepsLevels");
  }
}
