package dev.taillight.flink.driver;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.beam.job.WatchedJob;
import dev.taillight.flink.task.FlinkHost;
import dev.taillight.flink.task.VertexSteps;
import dev.taillight.model.job.ExecutionState;
import dev.taillight.model.job.JobState;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.WorkItem;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts what the job manager shows of a job in the model's terms. One thread uses it. */
final class JobTracker {
  /** A smaller difference is the answer's time on the way. */
  private static final long CLOCK_TOLERANCE_MILLIS = 2000;

  /** As many attempts at a subtask as Flink itself remembers. */
  private static final int ATTEMPTS_KEPT = 16;

  private final WatchedJob job;
  private final JobManagerApi api;
  private final String path;
  private final VertexSteps steps;
  private final TaskManagers taskManagers;
  private final Map<String, Vertex> vertices = new LinkedHashMap<>();
  private Set<TaskFailure> knownFailures = Set.of();
  private @Nullable Long clockOffset;

  private static final class Vertex {
    private final String id;
    private final String name;
    private final List<String> steps;
    private final List<String> parents;
    private final Map<Integer, NavigableMap<Integer, WorkItem>> attempts = new HashMap<>();
    private String lastSeen = "";
    private @Nullable Stage stage;

    Vertex(String id, String name, List<String> steps, List<String> parents) {
      this.id = id;
      this.name = name;
      this.steps = steps;
      this.parents = parents;
    }

    NavigableMap<Integer, WorkItem> attemptsAt(int index) {
      return attempts.computeIfAbsent(index, unseen -> new TreeMap<>());
    }
  }

  JobTracker(WatchedJob job, Master master, JobManagerApi api, String flinkJobId) {
    this.job = job;
    this.api = api;
    this.path = "/jobs/" + flinkJobId;
    this.steps = new VertexSteps(job.settings().steps());
    this.taskManagers = new TaskManagers(job.execution(), master);
  }

  /** Reports what has changed, and gives the job's state if that is final. */
  Optional<JobState> look() throws IOException {
    // No answer is older than the one before, so a final state comes with all that led to it.
    JsonNode details = api.get(path);
    if (details.isMissingNode()) {
      throw new IOException("the job manager does not know the job");
    }
    setClock(details.path("now").asLong());
    Optional<JobState> end = endOf(details.path("state").asText());
    Set<TaskFailure> failures = TaskFailure.allIn(api.get(path + "/exceptions"));
    List<TaskFailure> fresh =
        failures.stream().filter(failure -> !knownFailures.contains(failure)).toList();
    taskManagers.listed(api.get("/taskmanagers"));
    for (JsonNode shown : details.path("vertices")) {
      Vertex vertex = vertices.get(shown.path("id").asText());
      if (vertex == null) {
        vertex = describe(shown, details.path("plan"));
        vertices.put(vertex.id, vertex);
      }
      String seen =
          List.of(shown.path("tasks"), shown.path("start-time"), shown.path("end-time")).toString();
      if (!seen.equals(vertex.lastSeen) || !fresh.isEmpty() || end.isPresent()) {
        lookAtSubtasks(vertex);
        reportStage(vertex, shown, end.isPresent());
        vertex.lastSeen = seen;
      }
    }
    fresh.forEach(this::reportFailure);
    knownFailures = failures;
    taskManagers.reportLosses(end.isPresent());
    return end;
  }

  /** Flink lists a vertex after its inputs. */
  private Vertex describe(JsonNode shown, JsonNode plan) {
    String id = shown.path("id").asText();
    String name = shown.path("name").asText();
    List<String> inputs = inputsOf(id, plan);
    List<String> own = steps.of(name);
    // One with no step of its own, such as the sink for an unread output, ends the step before it.
    List<String> before =
        inputs.stream()
            .map(vertices::get)
            .filter(input -> input != null && !input.steps.isEmpty())
            .map(input -> input.steps.get(input.steps.size() - 1))
            .distinct()
            .toList();
    return new Vertex(
        id, name, own.isEmpty() ? before : own, inputs.stream().map(FlinkHost::stageOf).toList());
  }

  private void lookAtSubtasks(Vertex vertex) throws IOException {
    String vertexPath = path + "/vertices/" + vertex.id;
    for (JsonNode subtask : api.get(vertexPath).path("subtasks")) {
      Map<Integer, JsonNode> current = new TreeMap<>();
      current.put(subtask.path("attempt").asInt(), subtask);
      subtask
          .path("other-concurrent-attempts")
          .forEach(other -> current.put(other.path("attempt").asInt(), other));
      int index = subtask.path("subtask").asInt();
      int newest = Collections.max(current.keySet());
      NavigableMap<Integer, WorkItem> known = vertex.attemptsAt(index);
      for (int attempt = Math.max(0, newest - ATTEMPTS_KEPT); attempt <= newest; attempt++) {
        WorkItem before = known.get(attempt);
        if (before == null || before.state() == ExecutionState.RUNNING) {
          JsonNode shown = current.get(attempt);
          // A restart between two looks has replaced the attempt, and hidden how it ended.
          reportAttempt(
              vertex,
              shown != null
                  ? shown
                  : api.get("%s/subtasks/%s/attempts/%s".formatted(vertexPath, index, attempt)));
        }
      }
      known.headMap(newest - ATTEMPTS_KEPT).clear();
    }
  }

  private void reportAttempt(Vertex vertex, JsonNode shown) {
    // An attempt has a start time a moment before it has a task manager.
    if (shown.path("start-time").asLong() <= 0
        || shown.path("taskmanager-id").asText().equals("(unassigned)")) {
      return;
    }
    int index = shown.path("subtask").asInt();
    int attempt = shown.path("attempt").asInt();
    WorkItem item =
        new WorkItem(
            FlinkHost.workItemOf(vertex.id, index, attempt),
            FlinkHost.stageOf(vertex.id),
            index,
            attempt,
            taskManagers.workerOf(shown.path("taskmanager-id").asText()),
            stateOf(shown),
            timeOf(shown.path("start-time")),
            timeOf(shown.path("end-time")));
    vertex.attemptsAt(index).put(attempt, item);
    taskManagers.runs(item, shown.path("endpoint").asText());
    job.execution().workItem(item);
  }

  private void reportStage(Vertex vertex, JsonNode shown, boolean jobEnded) {
    Stage before = vertex.stage;
    long start = before != null ? before.startTime() : firstStartOf(vertex);
    if (start == 0) {
      return;
    }
    ExecutionState state = stateOf(shown);
    // Until the job ends, Flink may still restart what failed.
    if (state != ExecutionState.SUCCEEDED && !jobEnded) {
      state = ExecutionState.RUNNING;
    }
    Stage stage =
        new Stage(
            FlinkHost.stageOf(vertex.id),
            vertex.steps,
            vertex.parents,
            shown.path("parallelism").asInt(),
            state,
            start,
            state == ExecutionState.RUNNING ? 0 : Math.max(start, timeOf(shown.path("end-time"))));
    if (!stage.equals(before)) {
      vertex.stage = stage;
      job.execution().stage(stage);
    }
  }

  private void reportFailure(TaskFailure failure) {
    taskManagers.failed(failure);
    if (failure.isClusterTrouble()) {
      return;
    }
    vertices.values().stream()
        .filter(vertex -> vertex.name.equals(failure.vertexName()))
        .flatMap(
            vertex -> Stream.ofNullable(vertex.attemptsAt(failure.index()).get(failure.attempt())))
        .filter(item -> item.state() == ExecutionState.FAILED)
        .findFirst()
        .ifPresent(item ->
            job.execution()
                .workItemFailed(
                    item, job.graph().finder().ofFailure(failure.frames()), failure.trace()));
  }

  private void setClock(long clusterNow) {
    if (clockOffset == null) {
      long offset = System.currentTimeMillis() - clusterNow;
      clockOffset = Math.abs(offset) > CLOCK_TOLERANCE_MILLIS ? offset : 0;
    }
  }

  private long timeOf(JsonNode time) {
    return time.asLong() > 0 ? time.asLong() + requireNonNull(clockOffset) : 0;
  }

  private static long firstStartOf(Vertex vertex) {
    return vertex.attempts.values().stream()
        .flatMap(attempts -> attempts.values().stream())
        .mapToLong(WorkItem::startTime)
        .min()
        .orElse(0);
  }

  private static List<String> inputsOf(String vertexId, JsonNode plan) {
    for (JsonNode node : plan.path("nodes")) {
      if (node.path("id").asText().equals(vertexId)) {
        return node.path("inputs").findValuesAsText("id").stream().distinct().toList();
      }
    }
    return List.of();
  }

  private static ExecutionState stateOf(JsonNode shown) {
    return switch (shown.path("status").asText()) {
      case "FINISHED" -> ExecutionState.SUCCEEDED;
      case "FAILED" -> ExecutionState.FAILED;
      case "CANCELED" -> ExecutionState.CANCELLED;
      default -> ExecutionState.RUNNING;
    };
  }

  private static Optional<JobState> endOf(String state) {
    return Optional.ofNullable(
        Map.of("FINISHED", JobState.DONE, "FAILED", JobState.FAILED, "CANCELED", JobState.CANCELLED)
            .get(state));
  }
}
