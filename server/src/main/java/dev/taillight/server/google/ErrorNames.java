package dev.taillight.server.google;

import dev.taillight.server.diagnostics.GroupName;
import dev.taillight.server.entry.Parents;
import dev.taillight.server.error.ApiException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the names of projects and groups in Error Reporting's calls. */
final class ErrorNames {
  private static final Pattern NAME =
      Pattern.compile("projects/([^/]+)(?:/locations/[^/]+)?(?:/groups/([^/]+))?");

  private ErrorNames() {}

  static String ownProjectOf(String name) {
    String project = projectOf(name);
    if (project.equals(Parents.ANY_PROJECT)) {
      throw ApiException.invalid("This call needs one project, such as projects/local.");
    }
    return project;
  }

  static String projectOf(String name) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      throw ApiException.invalid("'%s' is not a name like projects/local.".formatted(name));
    }
    return parts.group(1);
  }

  static GroupName groupOf(String name) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches() || parts.group(2) == null) {
      throw ApiException.invalid(
          "'%s' is not a name like projects/local/groups/ID.".formatted(name));
    }
    return new GroupName(ownProjectOf(name), parts.group(2));
  }
}
