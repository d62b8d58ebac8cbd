package dev.taillight.server.routing;

import com.google.logging.v2.LogExclusion;
import com.google.logging.v2.LogSink;
import com.google.logging.v2.LogSinkOrBuilder;
import com.google.protobuf.FieldMask;
import dev.taillight.server.error.ApiException;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Makes, changes and deletes a parent's own exclusions, which are those of its {@code _Default}.
 */
public final class ExclusionEditor {
  private static final List<String> MUTABLE = List.of("filter", "description", "disabled");

  private final SinkEditor sinks;

  public ExclusionEditor(SinkEditor sinks) {
    this.sinks = sinks;
  }

  public static String sinkOfParent(String parent) {
    return Names.sink(Names.require(parent, ""), Names.DEFAULT);
  }

  public static String sinkOf(String name) {
    return sinkOfParent(Names.parentOf(Names.require(name, "/exclusions/*")));
  }

  public List<LogExclusion> list(String parent) {
    return sinks.get(sinkOfParent(parent)).getExclusionsList();
  }

  public LogExclusion get(String name) {
    LogSink sink = sinks.get(sinkOf(name));
    return sink.getExclusions(placeOf(name, sink));
  }

  public LogExclusion create(String parent, LogExclusion given) throws IOException {
    LogSink sink = sinks.change(sinkOfParent(parent), old -> old.addExclusions(given));
    return sink.getExclusions(sink.getExclusionsCount() - 1);
  }

  public LogExclusion update(String name, LogExclusion given, FieldMask mask) throws IOException {
    LogSink sink =
        sinks.change(
            sinkOf(name),
            old -> {
              Updates.apply(
                  old.getExclusionsBuilder(placeOf(name, old)),
                  given,
                  mask.getPathsList(),
                  MUTABLE);
              return old;
            });
    return sink.getExclusions(placeOf(name, sink));
  }

  public void delete(String name) throws IOException {
    sinks.change(sinkOf(name), old -> old.removeExclusions(placeOf(name, old)));
  }

  private static int placeOf(String name, LogSinkOrBuilder sink) {
    return IntStream.range(0, sink.getExclusionsCount())
        .filter(place -> sink.getExclusions(place).getName().equals(Names.idOf(name)))
        .findAny()
        .orElseThrow(() -> ApiException.notFound("There is no exclusion %s.".formatted(name)));
  }
}
