package dev.taillight.server.routing;

import com.google.logging.v2.LogSink;
import dev.taillight.store.document.DocumentStore;
import java.io.IOException;

/** Each parent's sinks. */
final class Sinks extends Register<Sink> {
  private static final Kind KIND = new Kind("sink", "/sinks/*", 200);

  Sinks(DocumentStore store) throws IOException {
    super(store, KIND, (name, document) -> Sink.of(name, LogSink.parseFrom(document)));
  }

  @Override
  String builtInName(String parent, String id) {
    return Names.sink(parent, id);
  }

  @Override
  Sink builtIn(String parent, String id) {
    return Sink.builtIn(parent, id);
  }

  @Override
  String nameIsTaken(String name) {
    return "The sink %s exists. Update it, or use another name.".formatted(name);
  }
}
