package dev.taillight.model.job;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * One transform of the user's pipeline.
 *
 * @param id Beam's full name, such as {@code Count/ExtractWords}; an entry's {@code step_id}
 * @param name the last part of the id
 * @param parent the enclosing composite's id, empty at the top
 * @param transform the class of the user's function, else of the transform
 * @param inputs the ids of the steps, never composites, whose output this one reads
 */
public record Step(
    String id, String name, String parent, Kind kind, String transform, List<String> inputs) {
  public Step {
    requireNonNull(kind, "kind");
    inputs = List.copyOf(inputs);
  }

  public enum Kind {
    COMPOSITE,
    READ,
    PAR_DO,
    STATEFUL_PAR_DO,
    GROUP_BY_KEY,
    COMBINE,
    RESHUFFLE,
    FLATTEN,
    WINDOW,
    OTHER;

    /** Whether all values of a key go to one work item, uncombined. */
    public boolean groupsByKey() {
      return this == GROUP_BY_KEY || this == STATEFUL_PAR_DO;
    }
  }
}
