package dev.taillight.server.routing;

import dev.taillight.server.entry.Parents;
import dev.taillight.server.error.ApiException;
import java.util.regex.Pattern;

/** The names of sinks, exclusions and buckets, and what a caller may write as one. */
final class Names {
  static final String DEFAULT = "_Default";
  static final String REQUIRED = "_Required";

  private static final Pattern PARENT = Pattern.compile(Parents.PATTERN);
  private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]{0,99}");
  private static final int LONGEST_DESCRIPTION = 8000;

  private Names() {}

  /** The first two parts of any name. */
  static String parentOf(String name) {
    return name.substring(0, name.indexOf('/', name.indexOf('/') + 1));
  }

  static String idOf(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  static boolean isBuiltIn(String name) {
    return idOf(name).equals(DEFAULT) || idOf(name).equals(REQUIRED);
  }

  static String sink(String parent, String id) {
    return parent + "/sinks/" + id;
  }

  static String globalBucket(String parent, String id) {
    return parent + "/locations/global/buckets/" + id;
  }

  /** Takes what follows the parent, with {@code *} for each part that is free. */
  static String require(String name, String rest) {
    if (!name.matches(PARENT + rest.replace("*", "[^/]+"))
        || (name + "/").startsWith("projects/-/")) {
      throw ApiException.invalid(
          "'%s' is not a name like projects/local%s.".formatted(name, rest.replace("*", "NAME")));
    }
    return name;
  }

  static void requireNew(String kind, String id) {
    if (!ID.matcher(id).matches()) {
      throw ApiException.invalid(
          "'%s' cannot name %s. Use up to 100 letters, digits, '_', '-' and '.', and begin with a letter or digit."
              .formatted(id, kind));
    }
  }

  static void requireDescription(String description) {
    if (description.length() > LONGEST_DESCRIPTION) {
      throw ApiException.invalid("A description has at most 8,000 characters. Shorten it.");
    }
  }
}
