package dev.taillight.worker.capture.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.slf4j.MarkerFactory;

/** What a user's code logs. Each message begins with the name of its group of calls. */
@SuppressWarnings({"CatchAndPrintStackTrace", "DefaultCharset"})
final class Calls {
  private static final Logger LOG = LoggerFactory.getLogger("app.Slf4j");
  private static final java.util.logging.Logger JUL = java.util.logging.Logger.getLogger("app.Jul");

  private Calls() {}

  static void throughEachApi() {
    Exception failure = new IllegalStateException("boom", new IOException("cause"));
    MDC.put("order", "42");
    LOG.trace("api trace");
    LOG.debug("api debug {}", 1);
    LOG.info("api info {} {}", 1, "two");
    LOG.warn("api warn {} {} {}", 1, 2, 3);
    LOG.error("api error {}", 1, failure);
    LOG.debug("api debug failure {}", 1, failure);
    JUL.finest("api trace");
    JUL.log(java.util.logging.Level.FINE, "api debug {0}", 1);
    JUL.info("api info");
    JUL.log(java.util.logging.Level.SEVERE, "api error", failure);
    var log4j1 = org.apache.log4j.Logger.getLogger("app.Log4j1");
    log4j1.debug("api debug");
    log4j1.warn("api warn");
    log4j1.error("api error", failure);
    var log4j2 = org.apache.logging.log4j.LogManager.getLogger("app.Log4j2");
    log4j2.debug("api debug {}", 1);
    log4j2.info("api info {}", 1);
    log4j2.error("api error", failure);
    var commons = org.apache.commons.logging.LogFactory.getLog("app.Commons");
    commons.debug("api debug");
    commons.info("api info");
    commons.error("api error", failure);
    if (Boolean.getBoolean("fluent")) {
      Logger fluent = LoggerFactory.getLogger("app.Fluent");
      fluent.atTrace().log("api trace");
      fluent.atDebug().addArgument(1).log("api debug {}");
      fluent.atError().setCause(failure).log("api error");
    }
    MDC.remove("order");
  }

  static void print() throws InterruptedException {
    MDC.put("order", "42");
    System.out.println("print line");
    System.out.print("print in ");
    System.out.print(2);
    System.out.println(" pieces");
    System.out.printf("print %s%nlines%n", "two");
    for (byte each : "print bytes é\n".getBytes(UTF_8)) {
      System.out.write(each);
    }
    System.err.println("print error");
    MDC.remove("order");

    failure("trace to the stream", 0).printStackTrace();
    PrintWriter flushing = new PrintWriter(System.err, true);
    failure("trace through a writer", 0).printStackTrace(flushing);
    failure("trace right after another", 0).printStackTrace(flushing);
    PrintWriter buffering = new PrintWriter(System.err);
    failure("trace longer than a buffer", 400).printStackTrace(buffering);
    buffering.flush();
    Thread dying =
        new Thread(
            () -> {
              throw failure("trace uncaught", 0);
            },
            "dying");
    dying.start();
    dying.join();
    System.err.println("print after traces");
  }

  static void toEachKindOfLogger(String group) {
    for (String name : List.of("app.apart.A", "app.filtered", "app.async.A", "app.added.A")) {
      Logger logger = LoggerFactory.getLogger(name);
      logger.debug("{} debug", group);
      logger.info("{} info", group);
      logger.warn("{} secret", group);
    }
  }

  static void withMarker() {
    LOG.debug(MarkerFactory.getMarker("AUDIT"), "marker debug");
  }

  static void hostile() {
    Exception first = new Exception("first");
    first.initCause(new Exception("second", first));
    LOG.info(
        "hostile {}",
        new Argument(() -> {
          throw new IllegalStateException("no text");
        }));
    LOG.info(
        "hostile {}",
        new Argument(() -> {
          LOG.info("hostile inner");
          return "outer";
        }));
    LOG.debug("hostile endless {}", new Endless());
    LOG.debug("hostile cycle", first);
    LOG.debug("hostile unreadable", new Unreadable());
    JUL.log(
        java.util.logging.Level.FINE,
        "hostile error {0}",
        new Argument(() -> {
          throw new AssertionError();
        }));
    Logger nulls = LoggerFactory.getLogger("app.Nulls");
    nulls.debug((String) null);
    nulls.info((String) null);
    java.util.logging.Logger.getAnonymousLogger().info("hostile anonymous");
  }

  private static RuntimeException failure(String message, int depth) {
    if (depth > 0) {
      return failure(message, depth - 1);
    }
    RuntimeException failure = new IllegalStateException(message, new IOException("the cause"));
    failure.addSuppressed(new IOException("suppressed"));
    return failure;
  }

  private record Argument(Supplier<String> text) {
    @Override
    public String toString() {
      return text.get();
    }
  }

  private static final class Endless {
    @Override
    public String toString() {
      LOG.debug("hostile endless {}", this);
      return "text";
    }
  }

  @SuppressWarnings("serial")
  private static final class Unreadable extends Exception {
    @Override
    public String getMessage() {
      throw new IllegalStateException("no message");
    }
  }
}
