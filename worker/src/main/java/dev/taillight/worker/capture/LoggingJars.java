package dev.taillight.worker.capture;

import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Names the logging jars that would loop, or take lines where no tap sees them. */
final class LoggingJars {
  /** Two jars that hand each other's lines back and forth, each known by a class of its own. */
  private record Loop(
      String first, List<String> firstClasses, String second, List<String> secondClasses) {}

  private static final List<String> SLF4J_TO_LOG4J2 =
      List.of("org.apache.logging.slf4j.Log4jLoggerFactory");
  private static final List<String> SLF4J_TO_JUL =
      List.of("org.slf4j.jul.JDK14LoggerFactory", "org.slf4j.impl.JDK14LoggerFactory");
  private static final List<String> SLF4J_TO_LOG4J1 =
      List.of(
          "org.slf4j.reload4j.Reload4jLoggerFactory",
          "org.slf4j.impl.Reload4jLoggerFactory",
          "org.slf4j.impl.Log4jLoggerFactory");
  private static final List<String> LOG4J2_TO_SLF4J =
      List.of("org.apache.logging.slf4j.SLF4JProvider");

  private static final List<Loop> LOOPS =
      List.of(
          new Loop(
              "log4j-to-slf4j",
              LOG4J2_TO_SLF4J,
              "log4j-slf4j2-impl (or log4j-slf4j-impl)",
              SLF4J_TO_LOG4J2),
          new Loop(
              "jul-to-slf4j",
              List.of("org.slf4j.bridge.SLF4JBridgeHandler"),
              "slf4j-jdk14",
              SLF4J_TO_JUL),
          new Loop(
              "log4j-over-slf4j",
              List.of("org.apache.log4j.Log4jLoggerFactory"),
              "slf4j-reload4j (or slf4j-log4j12)",
              SLF4J_TO_LOG4J1));

  private static final String USE_A_BACK_END =
      "Use log4j-slf4j2-impl, logback-classic or slf4j-jdk14 as SLF4J's one provider.";

  private LoggingJars() {}

  static boolean hasLog4j2Core(ClassLoader loader) {
    return has(loader, "org.apache.logging.log4j.core.LoggerContext");
  }

  static boolean hasLogback(ClassLoader loader) {
    return has(loader, "ch.qos.logback.classic.LoggerContext");
  }

  /** Of the jars with Log4j 1's classes, only the real one has this appender beside Category. */
  static boolean hasRealLog4j1(ClassLoader loader) {
    String jar = jarOf(loader, "org.apache.log4j.Category");
    return !jar.isEmpty() && jar.equals(jarOf(loader, "org.apache.log4j.net.SyslogAppender"));
  }

  static List<String> problems(ClassLoader loader) {
    List<String> problems = new ArrayList<>();
    for (Loop loop : LOOPS) {
      if (hasAny(loader, loop.firstClasses()) && hasAny(loader, loop.secondClasses())) {
        problems.add(
            "%s and %s are both on the class path, and would pass lines to each other without end. Remove one."
                .formatted(loop.first(), loop.second()));
      }
    }
    slf4jProblem(loader).ifPresent(problems::add);
    if (has(loader, "org.apache.logging.log4j.LogManager")
        && !hasLog4j2Core(loader)
        && !hasAny(loader, LOG4J2_TO_SLF4J)
        && !has(loader, "org.apache.logging.log4j.tojul.JULProvider")) {
      problems.add(
          "log4j-api has no back end, so it discards Log4j 2 lines below ERROR. Add log4j-core or"
              + " log4j-to-slf4j.");
    }
    return problems;
  }

  private static Optional<String> slf4jProblem(ClassLoader loader) {
    String factory;
    try {
      factory = LoggerFactory.getILoggerFactory().getClass().getName();
    } catch (RuntimeException | LinkageError e) {
      return Optional.of("SLF4J failed to start (%s). %s".formatted(e, USE_A_BACK_END));
    }
    if (factory.endsWith("NOPLoggerFactory")) {
      String jar =
          has(loader, "org.slf4j.nop.NOPServiceProvider")
              ? "slf4j-nop is its provider"
              : "slf4j-api has no provider of its version";
      return Optional.of("SLF4J discards every line: %s. %s".formatted(jar, USE_A_BACK_END));
    }
    if (factory.endsWith("SimpleLoggerFactory")) {
      return Optional.of(
          "slf4j-simple prints SLF4J lines to System.err, so they lose their level and logger. "
              + USE_A_BACK_END);
    }
    return Optional.empty();
  }

  private static boolean hasAny(ClassLoader loader, List<String> classNames) {
    return classNames.stream().anyMatch(name -> has(loader, name));
  }

  private static boolean has(ClassLoader loader, String className) {
    return resourceOf(loader, className) != null;
  }

  private static String jarOf(ClassLoader loader, String className) {
    URL resource = resourceOf(loader, className);
    return resource == null ? "" : resource.toString().replace(fileOf(className), "");
  }

  private static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  private static @Nullable URL resourceOf(ClassLoader loader, String className) {
    return loader.getResource(fileOf(className));
  }
}
