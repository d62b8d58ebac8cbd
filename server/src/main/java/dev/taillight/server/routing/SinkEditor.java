package dev.taillight.server.routing;

import com.google.logging.v2.LogExclusion;
import com.google.logging.v2.LogSink;
import com.google.protobuf.FieldMask;
import com.google.protobuf.Timestamp;
import com.google.protobuf.util.Timestamps;
import com.google.rpc.Code;
import dev.taillight.server.error.ApiException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Makes, changes and deletes sinks, by Google's rules. */
public final class SinkEditor {
  private static final List<String> OLD_MASK = List.of("destination", "filter", "include_children");
  private static final List<String> MUTABLE =
      List.of(
          "destination",
          "filter",
          "description",
          "disabled",
          "exclusions",
          "include_children",
          "bigquery_options",
          "output_version_format");

  private final Routing routing;
  private final Sinks sinks;

  public SinkEditor(Routing routing) {
    this.routing = routing;
    this.sinks = routing.sinks;
  }

  public List<LogSink> list(String parent) {
    return sinks.of(Names.require(parent, "")).stream().map(Sink::settings).toList();
  }

  public LogSink get(String name) {
    return sinks.get(name).settings();
  }

  public LogSink create(String parent, LogSink given) throws IOException {
    synchronized (routing) {
      Names.requireNew("a sink", given.getName());
      String name = Names.sink(Names.require(parent, ""), given.getName());
      sinks.requireRoom(name);
      Sink sink =
          check(
              name,
              given.toBuilder().clearWriterIdentity().setCreateTime(now()),
              LogSink.getDefaultInstance());
      routing.marks.set(name, routing.entries.mark());
      return save(sink);
    }
  }

  public LogSink update(String name, LogSink given, FieldMask mask) throws IOException {
    List<String> paths = mask.getPathsCount() == 0 ? OLD_MASK : mask.getPathsList();
    return change(name, sink -> Updates.apply(sink, given, paths, MUTABLE));
  }

  public void delete(String name) throws IOException {
    synchronized (routing) {
      if (Names.isBuiltIn(sinks.get(name).name())) {
        throw ApiException.invalid(
            "The built-in sinks cannot be deleted. _Default can be disabled.");
      }
      sinks.delete(name);
      routing.changed();
    }
  }

  LogSink change(String name, UnaryOperator<LogSink.Builder> change) throws IOException {
    synchronized (routing) {
      Sink old = sinks.get(name);
      if (Names.idOf(name).equals(Names.REQUIRED)) {
        throw ApiException.invalid("The sink _Required cannot be changed.");
      }
      Sink sink = check(name, change.apply(old.settings().toBuilder()), old.settings());
      if (old.target().isExport()
          && !sink.target().isExport()
          && routing.exports.backlogOf(name) > 0) {
        throw new ApiException(
            Code.FAILED_PRECONDITION,
            "The sink has entries to export, which a bucket cannot take. Wait for those, or delete"
                + " the sink and make another.");
      }
      return save(sink);
    }
  }

  private Sink check(String name, LogSink.Builder settings, LogSink old) throws IOException {
    for (LogExclusion.Builder exclusion : settings.getExclusionsBuilderList()) {
      Optional<LogExclusion> known =
          old.getExclusionsList().stream()
              .filter(each -> each.getName().equals(exclusion.getName()))
              .findAny();
      if (known.filter(exclusion.build()::equals).isEmpty()) {
        exclusion
            .setCreateTime(known.map(LogExclusion::getCreateTime).orElse(now()))
            .setUpdateTime(now());
      }
    }
    Sink sink = Sink.of(name, settings.setUpdateTime(now()).build());
    if (sink.target().kind() == Target.Kind.BUCKET) {
      routing.requireBucket(sink.target().name());
    } else if (sink.target().kind() == Target.Kind.PROJECT
        && sink.target().name().equals(Names.parentOf(name))) {
      throw ApiException.invalid(
          "A sink cannot send to its own project. Name a bucket, or another project.");
    } else if (!settings.getDestination().equals(old.getDestination())) {
      routing.exports.requirePossible(sink.target());
    }
    for (LogExclusion exclusion : settings.getExclusionsList()) {
      if (old.getExclusionsList().stream()
          .noneMatch(each -> each.getName().equals(exclusion.getName()))) {
        routing.dropped.set(Sink.exclusionName(name, exclusion), 0);
      }
    }
    return sink;
  }

  private LogSink save(Sink sink) throws IOException {
    sinks.put(sink.name(), sink, sink.settings());
    routing.changed();
    return sink.settings();
  }

  private Timestamp now() {
    return Timestamps.fromMillis(routing.clock.millis());
  }
}
