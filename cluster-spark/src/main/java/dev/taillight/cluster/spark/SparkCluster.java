package dev.taillight.cluster.spark;

import dev.taillight.cluster.Launcher;
import dev.taillight.model.wire.Protocol;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.deploy.master.Master;
import org.apache.spark.deploy.worker.Worker;
import org.apache.spark.rpc.RpcEnv;
import org.apache.spark.util.ShutdownHookManager;
import scala.Option;
import scala.runtime.BoxedUnit;

/**
 * Spark's own standalone master and one-slot workers, inside the driver's JVM. Each worker starts a
 * real executor process, with this JVM's class path, and ends it when this JVM ends.
 */
public final class SparkCluster {
  /** Workers only advertise memory. One core each already limits them to one executor. */
  private static final int WORKER_MEGABYTES = 1 << 24;

  private static final int ANY_PORT = 0;
  private static final int BEFORE_SPARKS_OWN = 1000;

  private SparkCluster() {}

  /** Takes the user's main class, then that class's arguments. */
  public static void main(String[] arguments) {
    Launcher.launch(arguments, SparkCluster::start);
  }

  private static List<String> start(List<String> userOptions) throws IOException {
    if (Launcher.has(userOptions, "--sparkMaster")) {
      return List.of();
    }
    int workers = Launcher.workers();
    Path home = prepareHome();
    configure(workers);
    ShutdownHookManager.addShutdownHook(BEFORE_SPARKS_OWN, SparkCluster::stopQuietly);

    SparkConf conf = new SparkConf();
    RpcEnv master = Master.startRpcEnvAndEndpoint(Addresses.FIRST, ANY_PORT, ANY_PORT, conf)._1();
    String url = master.address().toSparkURL();
    List<String> hosts = Addresses.forWorkers(workers, Addresses::canBind);
    for (int worker = 0; worker < workers; worker++) {
      Worker.startRpcEnvAndEndpoint(
          hosts.get(worker),
          ANY_PORT,
          ANY_PORT,
          1,
          WORKER_MEGABYTES,
          new String[] {url},
          home.resolve("worker-" + worker).toString(),
          Option.apply(worker),
          conf,
          Option.empty());
    }
    // For a program that makes its own context.
    System.setProperty("spark.master", url);

    List<String> options = new ArrayList<>(List.of("--sparkMaster=" + url));
    if (!Launcher.has(userOptions, "--filesToStage")) {
      // Beam would copy the whole class path to executors that have it already. It wants some file.
      Path empty = home.resolve("nothing-to-stage.jar");
      new JarOutputStream(Files.newOutputStream(empty), new Manifest()).close();
      options.add("--filesToStage=" + empty);
    }
    return List.copyOf(options);
  }

  /** Spark would kill the executors first, and then report them lost and try to replace them. */
  private static BoxedUnit stopQuietly() {
    Configurator.setAllLevels("org.apache.spark", Level.OFF);
    Option<SparkContext> context = SparkContext$.MODULE$.getActive();
    if (context.isDefined()) {
      context.get().stop();
    }
    return BoxedUnit.UNIT;
  }

  /**
   * A worker launches executors only if SPARK_HOME, the scratch folder, looks like an installation.
   */
  private static Path prepareHome() throws IOException {
    Path home = Launcher.scratch();
    Files.createDirectories(home.resolve("jars"));
    Files.writeString(home.resolve("RELEASE"), "");
    return home;
  }

  /** Settings that the user's own, given as system properties, win over or add to. */
  private static void configure(int workers) {
    Properties settings = System.getProperties();
    String count = Integer.toString(workers);
    settings.putIfAbsent("spark.app.name", "taillight");
    settings.putIfAbsent("spark.driver.host", Addresses.FIRST);
    settings.putIfAbsent("spark.ui.enabled", "false");
    settings.putIfAbsent("spark.ui.killEnabled", "false");

    // Spark 3.5 warns of a collector that it does not know, such as the last of these.
    settings.putIfAbsent(
        "spark.eventLog.gcMetrics.oldGenerationGarbageCollectors",
        "MarkSweepCompact,PS MarkSweep,G1 Old Generation,G1 Concurrent GC");
    settings.putIfAbsent("spark.default.parallelism", count);
    // Without these the first executor to start would take the whole first stage.
    settings.putIfAbsent("spark.cores.max", count);
    settings.putIfAbsent("spark.scheduler.minRegisteredResourcesRatio", "1");
    // A master runs any code that it is sent, and other users of this machine can reach it.
    settings.putIfAbsent("spark.authenticate", "true");
    settings.putIfAbsent("spark.authenticate.secret", UUID.randomUUID().toString());
    // Executors would inherit the driver's token, and get their job's own.
    settings.putIfAbsent("spark.executorEnv." + Protocol.TOKEN_VARIABLE, "");
    settings.merge(
        "spark.extraListeners",
        StartupWatch.class.getName(),
        (theirs, ours) -> theirs + "," + ours);
    settings.merge(
        "spark.executor.extraClassPath",
        System.getProperty("java.class.path"),
        (theirs, ours) -> theirs + File.pathSeparator + ours);
    settings.merge(
        "spark.executor.defaultJavaOptions",
        Launcher.workerFlags(),
        (theirs, ours) -> ours + " " + theirs);
  }
}
