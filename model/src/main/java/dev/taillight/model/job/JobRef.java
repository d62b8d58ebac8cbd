package dev.taillight.model.job;

import java.util.regex.Pattern;

/** A job's id and name, and where it is filed. */
public record JobRef(String id, String name, String project, String region) {
  /** The project and region of a job that names none. */
  public static final String LOCAL = "local";

  private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,127}");

  public JobRef {
    if (!ID.matcher(id).matches()) {
      throw new IllegalArgumentException("A job id has 1 to 128 letters, digits, '_' and '-'.");
    }
  }
}
