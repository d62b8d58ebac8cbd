package dev.taillight.worker.hostlog.format;

import static java.util.Objects.requireNonNull;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns one file's lines into entries. Writers' lines may alternate, so each writer has its own
 * unfinished entry. Entries leave in order, and only up to a place in the file that none of them
 * spans: a reader that resumes at {@link #heldFrom} then neither misses nor repeats a line.
 */
public final class EntryAssembler {
  /** What a collector puts around a program's line. */
  private static final List<Format> ENVELOPES =
      List.of(
          ContainerOutput::readJsonFile,
          ContainerOutput::readCri,
          Syslog::readRfc5424,
          Syslog::readTraditional);

  /** What the program itself puts first. Such a line always begins an entry. */
  private static final List<Format> HEADERS =
      List.of(Klog::read, Logfmt::read, JsonLines::read, NvidiaMps::read);

  // An entry is finished once its writer has been silent for this long, or for this many lines.
  private static final long IDLE_MILLIS = 300;
  private static final int IDLE_LINES = 200;

  // Past either of these, all that is held leaves as it is.
  private static final long LONGEST_HOLD_MILLIS = 5000;
  private static final long MOST_HELD = 4 << 20;
  private static final int LINE_OVERHEAD = 200;

  private final LogType type;
  private final ZoneId zone;
  private final Consumer<LogLine> out;
  private final Deque<Held> held = new ArrayDeque<>();
  private final Map<List<String>, Held> unfinished = new HashMap<>();
  private final Map<List<String>, Fragments> fragments = new LinkedHashMap<>();

  private long lineCount;
  private long weight;

  /** Where in the file a line begins, and when it was read. */
  private record Place(long offset, Instant read) {}

  private record Fragments(Line first, StringBuilder text) {
    Line joined() {
      return first.withText(text.toString(), false);
    }
  }

  /** Where the lines began that wait for their other fragments. */
  private @Nullable Place fragmentsFrom;

  private static final class Held {
    private final Draft draft;
    private final List<String> writer;
    private final Place first;
    private Place last;
    private long lastLine;
    private long weight;

    Held(Draft draft, List<String> writer, Place first) {
      this.draft = draft;
      this.writer = writer;
      this.first = first;
      this.last = first;
    }
  }

  /**
   * An assembler for one file.
   *
   * @param zone the zone of times that name none
   */
  public EntryAssembler(LogType type, ZoneId zone, Consumer<LogLine> out) {
    this.type = type;
    this.zone = zone;
    this.out = out;
  }

  /** Takes the line that begins at {@code offset} in the file. */
  public void add(String text, long offset, Instant now) {
    lineCount++;
    Place place = new Place(offset, now);
    Line unread = Line.unread(text, now);
    Line line =
        Objects.requireNonNullElse(Format.firstOf(ENVELOPES, unread, new Times(zone, now)), unread);
    if (!line.partial() && !fragments.containsKey(line.writer())) {
      addWhole(line, place);
      return;
    }
    fragmentsFrom = Objects.requireNonNullElse(fragmentsFrom, place);
    Fragments parts =
        fragments.computeIfAbsent(line.writer(), key -> new Fragments(line, new StringBuilder()));
    parts.text().append(line.text());
    if (!line.partial() || parts.text().length() >= Draft.LONGEST) {
      fragments.remove(line.writer());
      addWhole(parts.joined(), place);
      fragmentsFrom = fragments.isEmpty() ? null : fragmentsFrom;
    }
  }

  /**
   * Passes on the entries that are finished.
   *
   * @param atEnd whether the file has been read to its end, without which silence means nothing
   */
  public void release(Instant now, boolean atEnd) {
    int releasable = 0;
    int seen = 0;
    long reach = -1;
    for (Held entry : held) {
      releasable = reach < entry.first.offset() ? seen : releasable;
      if (!isFinished(entry, now, atEnd)) {
        break;
      }
      reach = Math.max(reach, entry.last.offset());
      seen++;
    }
    if (seen == held.size() && (fragmentsFrom == null || reach < fragmentsFrom.offset())) {
      releasable = seen;
    }
    emit(releasable);
    Place oldest = oldest();
    if (oldest != null
        && (weight > MOST_HELD
            || fragments.size() > 2
            || (atEnd && millisSince(oldest, now) >= LONGEST_HOLD_MILLIS))) {
      flush();
    }
  }

  /** Passes on everything, finished or not. */
  public void flush() {
    Place from = fragmentsFrom;
    if (from != null) {
      fragments.values().forEach(parts -> addWhole(parts.joined(), from));
      fragments.clear();
      fragmentsFrom = null;
    }
    emit(held.size());
  }

  /** The offset of the first line that has not been passed on, or {@link Long#MAX_VALUE}. */
  public long heldFrom() {
    Place oldest = oldest();
    return oldest == null ? Long.MAX_VALUE : oldest.offset();
  }

  private void addWhole(Line line, Place place) {
    Line headed = Format.firstOf(HEADERS, line, new Times(zone, place.read()));
    Held entry = unfinished.get(line.writer());
    Draft begun = null;
    if (headed != null) {
      begun = new Draft(headed, true);
    } else if (entry != null && !entry.draft.hasRoomFor(line)) {
      begun = entry.draft.sequel(line);
    } else if (entry == null || !entry.draft.join(line)) {
      if (line.text().isBlank() && line.program().isEmpty()) {
        return;
      }
      begun = new Draft(line, false);
    }
    if (begun != null) {
      entry = new Held(begun, line.writer(), Objects.requireNonNullElse(fragmentsFrom, place));
      held.add(entry);
      unfinished.put(entry.writer, entry);
    }
    Held grown = requireNonNull(entry);
    grown.last = place;
    grown.lastLine = lineCount;
    grown.weight += line.text().length() + LINE_OVERHEAD;
    weight += line.text().length() + LINE_OVERHEAD;
  }

  private boolean isFinished(Held entry, Instant now, boolean atEnd) {
    return !entry.equals(unfinished.get(entry.writer))
        || lineCount - entry.lastLine > IDLE_LINES
        || (atEnd && millisSince(entry.last, now) >= IDLE_MILLIS);
  }

  private void emit(int count) {
    for (int i = 0; i < count; i++) {
      Held entry = held.remove();
      unfinished.remove(entry.writer, entry);
      weight -= entry.weight;
      out.accept(entry.draft.finish(type));
    }
  }

  private @Nullable Place oldest() {
    return held.isEmpty() ? fragmentsFrom : held.element().first;
  }

  /** A clock that is set back must not hold entries up. */
  private static long millisSince(Place place, Instant now) {
    return Math.abs(now.toEpochMilli() - place.read().toEpochMilli());
  }
}
