package dev.taillight.flink.driver;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.taillight.beam.job.Execution;
import dev.taillight.flink.task.FlinkHost;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.WorkItem;
import dev.taillight.model.job.Worker;
import dev.taillight.worker.thread.OwnThreads;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which task managers are a job's workers, and why one is gone. Flink has no record of that: it
 * drops a task manager from its list, and fails the tasks that ran on it or read from it.
 */
final class TaskManagers {
  private static final Pattern HOST = Pattern.compile("@(.+):\\d+/");

  /** Flink may notice a broken connection before the system has reported the process's end. */
  private static final Duration EXIT_WAIT = Duration.ofSeconds(2);

  private final Execution execution;
  private final Master master;
  private final Map<String, JsonNode> listed = new LinkedHashMap<>();
  private final Map<String, Live> live = new LinkedHashMap<>();
  private final Map<String, Long> lostAt = new HashMap<>();

  private static final class Live {
    private final Set<String> running = new HashSet<>();
    private @Nullable String verdict;
    private @Nullable String suspicion;
  }

  TaskManagers(Execution execution, Master master) {
    this.execution = execution;
    this.master = master;
  }

  String workerOf(String taskManagerId) {
    return master == Master.LOCAL ? FlinkHost.LOCAL_WORKER : taskManagerId;
  }

  /** Takes the cluster's list. On a shared cluster only those that get work become workers. */
  void listed(JsonNode answer) {
    listed.clear();
    answer
        .path("taskmanagers")
        .forEach(shown -> listed.put(workerOf(shown.path("id").asText()), shown));
    if (master == Master.EMBEDDED) {
      listed.keySet().stream()
          .filter(name ->
              !lostAt.containsKey(name) && OwnTaskManagers.exitOf(name, Duration.ZERO).isEmpty())
          .forEach(name -> start(name, "", System.currentTimeMillis()));
    }
  }

  void runs(WorkItem item, String endpoint) {
    // One that was given up may come back, and get new work.
    if (item.startTime() > lostAt.getOrDefault(item.worker(), 0L)) {
      start(item.worker(), endpoint, item.startTime());
    }
    Live worker = live.get(item.worker());
    if (worker != null && item.state() == ExecutionState.RUNNING) {
      worker.running.add(item.id());
    } else if (worker != null) {
      worker.running.remove(item.id());
    }
  }

  void failed(TaskFailure failure) {
    live.forEach((name, worker) -> {
      failure.lossOf(name).ifPresent(reason -> worker.verdict = reason);
      failure.suspicionOf(name).ifPresent(reason -> worker.suspicion = reason);
    });
  }

  void reportLosses(boolean jobEnded) {
    if (master == Master.LOCAL || OwnThreads.isShuttingDown()) {
      return;
    }
    Map.copyOf(live).forEach((name, worker) -> reportIfLost(name, worker, jobEnded));
  }

  private void reportIfLost(String name, Live worker, boolean jobEnded) {
    boolean left = !listed.containsKey(name) && worker.running.isEmpty();
    // A broken connection alone proves nothing, but when it has ended the job no more is coming.
    Optional<String> said =
        Optional.ofNullable(
            worker.verdict != null ? worker.verdict : left || jobEnded ? worker.suspicion : null);
    Optional<String> loss =
        OwnTaskManagers.exitOf(name, said.isPresent() ? EXIT_WAIT : Duration.ZERO).or(() -> said);
    if (loss.isPresent() || (left && !jobEnded)) {
      long now = System.currentTimeMillis();
      live.remove(name);
      lostAt.put(name, now);
      execution.workerStopped(
          name,
          now,
          loss.orElse("It left the cluster while it ran none of the job's tasks."),
          loss.isEmpty());
    }
  }

  private void start(String name, String endpoint, long time) {
    if (live.putIfAbsent(name, new Live()) != null) {
      return;
    }
    JsonNode shown = listed.getOrDefault(name, MissingNode.getInstance());
    Matcher host = HOST.matcher(shown.path("path").asText());
    execution.workerStarted(
        Worker.started(
            name,
            host.find() ? host.group(1) : endpoint.replaceFirst(":-?\\d+$", ""),
            shown.path("slotsNumber").asInt(),
            time));
  }
}
