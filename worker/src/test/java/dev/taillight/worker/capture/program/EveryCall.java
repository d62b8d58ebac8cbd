package dev.taillight.worker.capture.program;

import dev.taillight.model.log.LogLevel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the same calls twice: into the folder "stock" with no job, and into "watched" with one. */
public final class EveryCall {
  public static final String NEXT_PASS = "-- next pass --\n";

  /** A line that has the test's server change the job's default level. */
  public static final String SET_LEVEL = "set the level to ";

  private static final Logger LOG = LoggerFactory.getLogger("app.Main");

  private final BackEnd backEnd = BackEnd.ofThisJvm();
  private int settlings;

  private EveryCall() throws ReflectiveOperationException {}

  public static void main(String[] arguments) throws Exception {
    for (String pass : List.of("stock", "watched")) {
      begin(pass);
      new EveryCall().run(pass.equals("watched"));
    }
    begin("rest");
    BackEnd.ofThisJvm().configure();
    hostile();
    changeLevels();
  }

  private static void begin(String pass) throws IOException {
    System.out.print(NEXT_PASS);
    System.err.print(NEXT_PASS);
    System.setProperty("logs", Files.createDirectory(Path.of(pass)).toString());
  }

  private void run(boolean watched) throws Exception {
    backEnd.configure();
    installBridge();
    Job job = watched ? new Job("job", "DEBUG") : null;
    Calls.throughEachApi();
    settle();
    Calls.print();
    Calls.toEachKindOfLogger("first");
    Calls.withMarker();

    for (String step : List.of(Job.OTHER_STEP, Job.STEP)) {
      if (watched) {
        job.accept(step);
      }
      LOG.info("step {}", step);
    }
    settle();

    backEnd.configure();
    awaitUntold(watched, "app.apart");
    Calls.toEachKindOfLogger("reloaded");
    settle();

    backEnd.divert("app.added", BackEnd.folder().resolve("added.log"));
    backEnd.setLevel("app.apart", LogLevel.DEBUG);
    backEnd.setLevel("app.filtered", LogLevel.ERROR);
    awaitUntold(watched, "app.added");
    Calls.toEachKindOfLogger("changed");
    settle();

    System.out.print("print unfinished");
    if (watched) {
      job.close();
    }
    System.out.println();
    Calls.toEachKindOfLogger("ended");
    settle();
  }

  /** Apart from the passes, since the libraries' own complaints hold times and identities. */
  private static void hostile() {
    Job job = new Job("hostile", "DEBUG");
    Calls.hostile();
    job.close();
  }

  private static void changeLevels() {
    Logger quiet = LoggerFactory.getLogger("app.silenced");
    Job job = new Job("changing", "INFO");
    quiet.info("silenced by the user");
    LOG.debug("before");
    LOG.info(SET_LEVEL + "TRACE");
    if (!Boolean.getBoolean("keepsLevels")) {
      Job.awaitTap(() -> LOG.isTraceEnabled() && quiet.isTraceEnabled());
      LOG.trace("lowered");
      quiet.info("lowered");
      LOG.info(SET_LEVEL + "WARN");
      Job.awaitTap(() -> !LOG.isTraceEnabled());
      LOG.info("raised");
    }
    LOG.warn("last");
    job.close();
  }

  /** Neither java.util.logging nor Log4j 1 says when a logger becomes non-additive. */
  private void awaitUntold(boolean watched, String logger) {
    if (watched && backEnd instanceof JulBackEnd) {
      var jul = java.util.logging.Logger.getLogger(logger);
      Job.awaitTap(() -> jul.getHandlers().length == 2 && isGuarded("app.filtered"));
    } else if (watched && backEnd instanceof Log4j1BackEnd) {
      Job.awaitTap(() -> appendersOf(logger) == 2 && appendersOf("root") == 3);
    }
  }

  private static boolean isGuarded(String logger) {
    return java.util.logging.Logger.getLogger(logger).getFilter() instanceof Supplier;
  }

  private static int appendersOf(String name) {
    var logger =
        name.equals("root")
            ? org.apache.log4j.LogManager.getRootLogger()
            : org.apache.log4j.LogManager.getLogger(name);
    java.util.Enumeration<?> all = logger.getAllAppenders();
    return Collections.list(all).size();
  }

  /** Waits until the asynchronous loggers and appenders have written all that came before. */
  private void settle() {
    String mark = "settled " + settlings++;
    LoggerFactory.getLogger("app.async").warn(mark);
    for (String file : backEnd.asyncFiles()) {
      Job.awaitTap(() -> contains(BackEnd.folder().resolve(file), mark));
    }
  }

  private static boolean contains(Path file, String text) {
    try {
      return Files.readString(file).contains(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void installBridge() throws ReflectiveOperationException {
    if (Boolean.getBoolean("julToSlf4j")) {
      Class<?> bridge = Class.forName("org.slf4j.bridge.SLF4JBridgeHandler");
      bridge.getMethod("removeHandlersForRootLogger").invoke(null);
      bridge.getMethod("install").invoke(null);
    }
  }
}
