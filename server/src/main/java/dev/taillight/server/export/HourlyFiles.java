package dev.taillight.server.export;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Splitter;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.server.entry.EntryJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Writes entries as JSON lines, in files by log and hour, as Cloud Logging names them in a bucket.
 */
public final class HourlyFiles implements Destination {
  @SuppressWarnings("DuplicateDateFormatField") // The hour's start and its end.
  private static final DateTimeFormatter HOUR =
      DateTimeFormatter.ofPattern("uuuu/MM/dd/HH':00:00_'HH':59:59_'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private final Place place;
  private final Cache<Hour, Integer> nextShards =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(10_000).build();

  public interface Place {
    /** Writes all of a file or nothing. False if there is one of that name. */
    boolean create(String name, byte[] content) throws IOException;
  }

  /** Entries that came in another hour than their own are late. */
  private record Hour(String prefix, boolean late) {}

  public HourlyFiles(Place place) {
    this.place = place;
  }

  @Override
  public void deliver(List<LogEntry> entries) throws IOException {
    Map<Hour, ByteArrayOutputStream> files = new LinkedHashMap<>();
    for (LogEntry entry : entries) {
      ByteArrayOutputStream lines =
          files.computeIfAbsent(hourOf(entry), _ -> new ByteArrayOutputStream());
      lines.write(EntryJson.bytesOf(entry));
      lines.write('\n');
    }
    for (Map.Entry<Hour, ByteArrayOutputStream> file : files.entrySet()) {
      Hour hour = file.getKey();
      int shard = hour.late() ? 0 : nextShards.get(hour, _ -> 0);
      // After a restart some numbers are taken. A writer may not be allowed to list them.
      for (int step = 1;
          !place.create(nameOf(hour, shard), file.getValue().toByteArray());
          step *= 2) {
        shard += step;
      }
      nextShards.put(hour, shard + 1);
    }
  }

  @Override
  public Duration pause() {
    return Duration.ofSeconds(5);
  }

  private static Hour hourOf(LogEntry entry) {
    // A log's id may have parts like "..", which no folder can have, and parts too long for one.
    String folders =
        Splitter.on('/')
            .splitToStream(entry.logId())
            .map(part -> part.matches("\\.{0,2}") ? "_" + part : part)
            .flatMap(part -> Splitter.fixedLength(255).splitToStream(part))
            .collect(Collectors.joining("/"));
    return new Hour(
        folders + "/" + HOUR.format(entry.timestamp()),
        !entry
            .timestamp()
            .truncatedTo(ChronoUnit.HOURS)
            .equals(entry.receiveTimestamp().truncatedTo(ChronoUnit.HOURS)));
  }

  private static String nameOf(Hour hour, int shard) {
    return hour.prefix()
        + (hour.late() ? "A" + shard + ":" + Instant.now().getEpochSecond() : "S" + shard)
        + ".json";
  }
}
