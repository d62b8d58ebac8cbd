package dev.taillight.model.wire;

import java.util.List;

/** The workers that a driver waits for at a job's end, or those that did not answer. */
public record WorkerNames(List<String> workers) {
  public WorkerNames {
    workers = List.copyOf(workers);
  }
}
