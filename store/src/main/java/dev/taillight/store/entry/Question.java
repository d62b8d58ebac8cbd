package dev.taillight.store.entry;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.query.Query;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which entries a caller asks about.
 *
 * @param projects empty for all
 */
record Question(Set<String> projects, Query query) {
  static final Question EVERYTHING = new Question(Set.of(), Query.ALL);

  Question {
    projects = Set.copyOf(projects);
  }

  boolean matches(LogEntry entry) {
    return query.matches(entry) && (projects.isEmpty() || projects.contains(entry.project()));
  }

  /** Equal for the same projects and query text. */
  List<String> identity() {
    return Stream.concat(Stream.of(query.toString()), projects.stream().sorted()).toList();
  }
}
