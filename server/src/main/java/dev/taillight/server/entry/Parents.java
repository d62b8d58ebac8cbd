package dev.taillight.server.entry;

import java.util.List;

/** The names of what logs are filed under: a project, or one of Google's other containers. */
public final class Parents {
  public static final String PATTERN = "(?:projects|organizations|folders|billingAccounts)/[^/]+";

  /** Stands for all projects in a read. */
  public static final String ANY_PROJECT = "-";

  /** The resource names of a search of all projects. */
  public static final List<String> ALL = List.of("projects/" + ANY_PROJECT);

  private Parents() {}
}
