package dev.taillight.server.routing;

import com.google.logging.v2.LogSink;
import dev.taillight.server.error.ApiException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where a sink sends entries, and the name of that place without its service. */
public record Target(Kind kind, String name) {
  public enum Kind {
    BUCKET("logging.googleapis.com/", "projects/*/locations/*/buckets/*"),
    PROJECT("logging.googleapis.com/", "projects/*"),
    STORAGE("storage.googleapis.com/", "*"),
    BIGQUERY("bigquery.googleapis.com/", "projects/*/datasets/*"),
    PUBSUB("pubsub.googleapis.com/", "projects/*/topics/*"),
    FOLDER("folder/", "*");

    private final String service;
    private final String shape;

    Kind(String service, String shape) {
      this.service = service;
      this.shape = shape;
    }
  }

  /**
   * A part of a name never begins with a dot, so it cannot lead out of a folder or a URL's path.
   */
  private static final String PART = "[A-Za-z0-9_][A-Za-z0-9_.:~+-]{0,254}";

  static Target parse(String destination) {
    for (Kind kind : Kind.values()) {
      if (destination.matches(Pattern.quote(kind.service) + kind.shape.replace("*", PART))) {
        return new Target(kind, destination.substring(kind.service.length()));
      }
    }
    throw ApiException.invalid(
        "'%s' is not a destination. Use one of %s."
            .formatted(
                destination,
                Stream.of(Kind.values())
                    .map(kind -> kind.service + kind.shape.replace("*", "NAME"))
                    .collect(Collectors.joining(", "))));
  }

  static String ofBucket(String name) {
    return Kind.BUCKET.service + name;
  }

  /** A built-in sink's bucket may be of a parent that no user could name as a destination. */
  static Target of(LogSink sink) {
    return Names.isBuiltIn(sink.getName())
            && sink.getDestination().startsWith(Kind.BUCKET.service)
            && sink.getDestination().endsWith("/buckets/" + sink.getName())
        ? new Target(Kind.BUCKET, sink.getDestination().substring(Kind.BUCKET.service.length()))
        : parse(sink.getDestination());
  }

  public boolean isExport() {
    return kind != Kind.BUCKET && kind != Kind.PROJECT;
  }
}
