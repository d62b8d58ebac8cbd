package dev.taillight.store.job;

import dev.taillight.model.job.JobState;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;

/** Which jobs to list. An empty project, region or name selects any. */
public record JobSelection(String project, String region, String name, Set<JobState> states) {
  public static final JobSelection ALL = new JobSelection("", "", "", Set.of(JobState.values()));

  public JobSelection {
    states = Set.copyOf(states);
  }

  /** The states in which a job is active, or those in which it is not. */
  public static Set<JobState> statesWhereActive(boolean active) {
    return Arrays.stream(JobState.values())
        .filter(state -> state.isActive() == active)
        .collect(Collectors.toUnmodifiableSet());
  }
}
