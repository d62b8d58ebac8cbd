package dev.taillight.server.routing;

import dev.taillight.query.Query;
import dev.taillight.server.diagnostics.GroupStamps;
import dev.taillight.server.export.ExportSettings;
import dev.taillight.store.document.DocumentStore;
import dev.taillight.store.entry.EntryStore;
import dev.taillight.store.search.Question;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sinks and buckets of a server, over its entries. Changes are made one at a time. */
public final class Routing implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Routing.class);

  final Sinks sinks;
  final Buckets buckets;
  final Numbers marks;
  final Numbers dropped;
  final EntryStore entries;
  final Clock clock;
  final Exports exports;

  private final Retention retention;
  private final Router router;

  public Routing(DocumentStore store, EntryStore entries, ExportSettings settings, Clock clock)
      throws IOException {
    this.entries = entries;
    this.clock = clock;
    sinks = new Sinks(store);
    buckets = new Buckets(store, clock);
    marks = new Numbers(store, "mark");
    dropped = new Numbers(store, "dropped");
    retention = new Retention(buckets, sinks, marks);
    router = new Router(entries, sinks, buckets, dropped, new GroupStamps(store));
    exports = new Exports(entries, marks, settings);
    entries.honour(marks.highest());
    changed();
  }

  public Router router() {
    return router;
  }

  public Exports exports() {
    return exports;
  }

  public Retention retention() {
    return retention;
  }

  /** Refuses a bucket that is not there to be read. */
  public void requireBucket(String name) {
    buckets.getActive(name);
  }

  /** Saves the counts of dropped entries. */
  public void save() {
    try {
      dropped.save();
    } catch (IOException e) {
      LOG.debug("Cannot save the counts of excluded entries.", e);
    }
  }

  @Override
  public void close() {
    exports.close();
    save();
  }

  long countIn(String bucket, Query query) throws IOException {
    return entries.count(new Question("", retention.held((name, _) -> name.equals(bucket)), query));
  }

  void changed() {
    exports.follow(sinks.saved());
    entries.keepOnly(retention::kept);
  }
}
