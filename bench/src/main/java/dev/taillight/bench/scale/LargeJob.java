package dev.taillight.bench.scale;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.bench.LiveHeap;
import dev.taillight.bench.ServerProcess;
import dev.taillight.model.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Whether a server with a 1 GiB heap keeps up with 1,000 workers and 100,000 work items. */
public final class LargeJob {
  private static final long SECOND = 1000;
  private static final long DRIVER_PERIOD_MILLIS = 200;
  private static final long LEAD_MILLIS = 2000;
  private static final int CALLS = 3;
  private static final Pattern FLAGGED = Pattern.compile("work item (\\d+) on");
  private static final String VIEW = "/api/jobs/" + PacedSender.JOB.id();
  private static final String DATAFLOW =
      "/v1b3/projects/local/locations/local/jobs/" + PacedSender.JOB.id();

  private final Plan plan = new Plan();
  private final String url;

  /** When each straggler was first seen in the job's view, in the plan's time. */
  private final Map<String, Long> flagTimes = new HashMap<>();

  private final List<Long> viewTimes = new ArrayList<>();

  private LargeJob(String url) {
    this.url = url;
  }

  public static void run(ServerProcess server) throws IOException, InterruptedException {
    // A connection for each sender, as separate processes would have.
    System.setProperty("http.maxConnections", Integer.toString(2 * Plan.WORKERS));
    ProcessBuilder serve =
        new ProcessBuilder(
            ServerProcess.HOME.resolve("taillight").toString(),
            "serve",
            "--port",
            Integer.toString(URI.create(server.url()).getPort()),
            "--data",
            server.folder().resolve("data").toString());
    serve.environment().merge("JDK_JAVA_OPTIONS", "-Xmx1g", (given, heap) -> given + " " + heap);
    serve.environment().put("TAILLIGHT_SKIP_BUILD", "1");
    Process process =
        serve
            .redirectErrorStream(true)
            .redirectOutput(server.folder().resolve("output").toFile())
            .start();
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      server.awaitEntries("", 0);
      LargeJob job = new LargeJob(server.url());
      job.play(threads);
      job.printStragglers();
      System.out.printf("Heap in use after a full GC: %d MiB%n", LiveHeap.mebibytesOf(process));
      job.printCalls();
    } catch (ExecutionException e) {
      throw new IOException(
          "A sender failed. The server said:\n"
              + Files.readString(server.folder().resolve("output")),
          e);
    } finally {
      threads.shutdownNow();
      process.destroy();
      process.waitFor();
    }
  }

  private void play(ExecutorService threads)
      throws IOException, InterruptedException, ExecutionException {
    long origin = System.currentTimeMillis() + LEAD_MILLIS;
    Future<List<Long>> driver =
        threads.submit(
            new PacedSender(
                url,
                "",
                new DriverScript(plan, origin),
                new PacedSender.Schedule(origin, 0, DRIVER_PERIOD_MILLIS, plan.end())));
    List<Future<List<Long>>> workers = new ArrayList<>();
    plan.tasks().stream()
        .collect(Collectors.groupingBy(Plan.Task::worker))
        .forEach((worker, tasks) -> {
          String name = Plan.workerName(worker);
          workers.add(
              threads.submit(
                  new PacedSender(
                      url,
                      name,
                      new WorkerScript(name, tasks),
                      new PacedSender.Schedule(
                          origin, SECOND + worker * SECOND / Plan.WORKERS, SECOND, plan.end()))));
        });
    Thread.sleep(Math.max(0, origin + 3 * SECOND - System.currentTimeMillis()));
    while (!driver.isDone()) {
      look(origin);
      Thread.sleep(SECOND);
    }
    List<Long> latencies = new ArrayList<>();
    Set<Integer> lateSeconds = new TreeSet<>();
    int kept = 0;
    for (Future<List<Long>> worker : workers) {
      List<Long> own = worker.get();
      latencies.addAll(own);
      kept += Collections.max(own) <= SECOND ? 1 : 0;
      IntStream.range(0, own.size())
          .filter(report -> own.get(report) > SECOND)
          .forEach(report -> lateSeconds.add(report + 1));
    }
    look(origin);
    System.out.printf(
        "%d work items planned over %d s, and all reported after %d s%n",
        plan.tasks().size(), plan.end() / SECOND, (System.currentTimeMillis() - origin) / SECOND);
    printSpread("Workers' reports", latencies);
    printSpread("The driver's reports", driver.get());
    printSpread("The job's view, while it ran", viewTimes);
    System.out.printf(
        "Kept the one-second pace throughout: %d of %d workers, and the driver %s%n",
        kept, workers.size(), Collections.max(driver.get()) <= SECOND ? "did" : "did not");
    System.out.println("Seconds of the job in which a worker fell behind: " + lateSeconds);
  }

  /** Reads the job as an open console does. */
  private void look(long origin) throws IOException {
    long before = System.currentTimeMillis();
    byte[] view = get(VIEW);
    long after = System.currentTimeMillis();
    viewTimes.add(after - before);
    Wire.decode(view, JsonNode.class)
        .path("stragglers")
        .forEach(straggler ->
            flagTimes.putIfAbsent(straggler.path("workItem").asText(), after - origin));
  }

  private void printStragglers() throws IOException {
    JsonNode view = Wire.decode(get(VIEW), JsonNode.class);
    Map<String, String> causes = new HashMap<>();
    view.path("stragglers")
        .forEach(straggler ->
            causes.put(straggler.path("workItem").asText(), straggler.path("cause").asText()));
    // The log also has those that were withdrawn between two looks.
    Set<String> others = new TreeSet<>(flagTimes.keySet());
    ServerProcess.read(
        url,
        "severity=WARNING",
        entry ->
            FLAGGED
                .matcher(entry.path("textPayload").asText())
                .results()
                .forEach(found -> others.add(found.group(1))));
    for (Plan.Task task : plan.tasks()) {
      if (task.cause() != null) {
        others.remove(task.id());
        Long seen = flagTimes.get(task.id());
        System.out.printf(
            "Planted %s, which runs for %d ms: %s%n",
            task.cause(),
            task.end() - task.start(),
            seen == null
                ? "never flagged"
                : "seen flagged %d ms after its start, and ends as %s"
                    .formatted(seen - task.start(), causes.getOrDefault(task.id(), "withdrawn")));
      }
    }
    System.out.printf("Other work items flagged: %d%n", others.size());
    long stored = 0;
    for (JsonNode stage : view.path("stages")) {
      stored += stage.path("succeeded").asLong();
    }
    System.out.printf(
        "The job is %s, with %d work items that succeeded%n",
        view.at("/job/state").asText(), stored);
  }

  private void printCalls() throws IOException {
    String stage = "/stages/" + Plan.stageId(Plan.READING);
    for (String path :
        List.of(
            VIEW,
            VIEW + stage + "/workItems",
            DATAFLOW + "/executionDetails",
            DATAFLOW + stage + "/executionDetails?pageSize=1000",
            DATAFLOW + "/metrics",
            DATAFLOW + "/messages")) {
      List<Long> times = new ArrayList<>();
      for (int call = 0; call < CALLS; call++) {
        long before = System.currentTimeMillis();
        get(path);
        times.add(System.currentTimeMillis() - before);
      }
      System.out.printf("GET %s: %s ms%n", path, times);
    }
  }

  private static void printSpread(String what, List<Long> millis) {
    List<Long> sorted = millis.stream().sorted().toList();
    System.out.printf(
        "%s: %d, p50 %d ms, p99 %d ms, slowest %d ms%n",
        what,
        sorted.size(),
        sorted.get(sorted.size() / 2),
        sorted.get(sorted.size() * 99 / 100),
        sorted.getLast());
  }

  private byte[] get(String path) throws IOException {
    try (InputStream body = URI.create(url + path).toURL().openStream()) {
      return body.readAllBytes();
    }
  }
}
