package dev.taillight.worker.hostlog;

import dev.taillight.model.log.LogType;
import dev.taillight.worker.hostlog.format.EntryAssembler;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows one path of {@code --hostLogs} through all the files that it leads to. */
final class FollowedLog {
  /** How long rotation may take: a writer goes on with the old file until it is told. */
  static final Duration ROTATION = Duration.ofSeconds(5);

  private static final int CHUNKS_PER_POLL = 16;
  private static final int CLOSED_KEPT = 16;

  private final LogType type;
  private final Path path;
  private final ZoneId zone;
  private final Destination destination;
  private final List<OpenFile> open = new ArrayList<>();
  private final Deque<Position> closed = new ArrayDeque<>();

  private @Nullable OpenFile current;
  private Instant looked = Instant.EPOCH;
  private Instant lastRead = Instant.EPOCH;
  private boolean warned;

  FollowedLog(LogType type, Path path, ZoneId zone, Destination destination) {
    this.type = type;
    this.path = path;
    this.zone = zone;
    this.destination = destination;
  }

  /** Passes over what the file holds now. */
  void beginAtEnd(Instant now) {
    looked = now;
    try {
      FoundFile file = FoundFile.at(path);
      if (Files.isReadable(path)) {
        current = open(file, file.size(), now);
      } else {
        closed.add(
            new Position(
                file.path().toString(), file.key(), file.size(), file.size(), Position.UNREAD));
      }
    } catch (IOException e) {
      warnOnce(e);
    }
  }

  /** Goes on where another worker left off. */
  void resume(Bookmark bookmark, Instant now) {
    looked = Instant.ofEpochMilli(bookmark.lookedMillis());
    lastRead = now;
    warned = bookmark.warned();
    closed.addAll(bookmark.closed());
    bookmark.open().forEach(position -> reopen(position, now));
  }

  Bookmark bookmark() {
    return new Bookmark(
        open.stream().map(OpenFile::position).toList(),
        List.copyOf(closed),
        looked.toEpochMilli(),
        warned);
  }

  /** Reads a bounded amount of what is new, and says whether more is waiting. */
  boolean poll(Instant now) {
    try {
      // The old file's tail comes before the new file's head.
      if (readOpenFiles(now)) {
        return true;
      }
      boolean switched = lookAtPath(now);
      looked = now;
      lastRead = now;
      closeRotatedFiles(now);
      return switched;
    } catch (IOException e) {
      if (open.isEmpty() || Duration.between(lastRead, now).compareTo(ROTATION) >= 0) {
        warnOnce(e);
      }
      return false;
    }
  }

  /**
   * Passes on what is held.
   *
   * @param last whether no worker will go on, so that a line without an end must leave too
   */
  void flush(boolean last, Instant now) {
    open.forEach(last ? file -> file.finish(now) : OpenFile::flush);
  }

  void close() {
    open.forEach(OpenFile::close);
  }

  private boolean readOpenFiles(Instant now) throws IOException {
    for (OpenFile file : open) {
      OpenFile.Outcome outcome = OpenFile.Outcome.MORE;
      for (int i = 0; i < CHUNKS_PER_POLL && outcome == OpenFile.Outcome.MORE; i++) {
        outcome = file.read(now);
      }
      if (outcome == OpenFile.Outcome.TRUNCATED) {
        goOnInCopy(file, now);
      }
      if (outcome != OpenFile.Outcome.AT_END) {
        return true;
      }
    }
    return false;
  }

  /** After copytruncate, the lines since the last read are only in the copy. */
  private void goOnInCopy(OpenFile truncated, Instant now) {
    if (!reopen(truncated.position(), now)) {
      truncated.finish(now);
    }
    truncated.close();
    open.remove(truncated);
    current = truncated.equals(current) ? null : current;
  }

  private boolean reopen(Position position, Instant now) {
    Optional<FoundFile> file = RotatedFiles.holding(position);
    try {
      if (file.isPresent() && opened(file.get()).isEmpty()) {
        open(file.get(), position.resume(), now);
        return true;
      }
    } catch (IOException e) {
      // It has just been compressed or deleted.
    }
    return false;
  }

  /** Opens the file that the path leads to, and says whether that is another one than before. */
  private boolean lookAtPath(Instant now) throws IOException {
    FoundFile file = FoundFile.at(path);
    if (current != null && current.key().equals(file.key())) {
      return false;
    }
    if (opened(file).isEmpty()) {
      open.forEach(OpenFile::flush);
      // A log that was rotated twice since the last look has a file that was never seen.
      for (FoundFile missed : RotatedFiles.writtenSince(file.path(), looked.toEpochMilli())) {
        enter(missed, now);
      }
    }
    current = enter(file, now);
    return true;
  }

  private OpenFile enter(FoundFile file, Instant now) throws IOException {
    Optional<OpenFile> opened = opened(file);
    if (opened.isPresent()) {
      return opened.get();
    }
    long offset =
        closed.stream()
            .filter(left -> left.key().equals(file.key()) && OpenFile.holds(file, left))
            .mapToLong(Position::resume)
            .max()
            .orElse(0);
    OpenFile entered = open(file, offset, now);
    closed.removeIf(left -> left.key().equals(file.key()));
    return entered;
  }

  private Optional<OpenFile> opened(FoundFile file) {
    return open.stream().filter(other -> other.key().equals(file.key())).findFirst();
  }

  private OpenFile open(FoundFile file, long offset, Instant now) throws IOException {
    OpenFile opened =
        OpenFile.at(file, offset, new EntryAssembler(type, zone, destination::add), now);
    open.add(opened);
    return opened;
  }

  private void closeRotatedFiles(Instant now) {
    boolean writerMovedOn = current != null && !current.isEmpty();
    for (OpenFile file : List.copyOf(open)) {
      if (!file.equals(current)
          && (writerMovedOn || file.isEmpty())
          && file.quietFor(now).compareTo(ROTATION) >= 0) {
        file.finish(now);
        file.close();
        open.remove(file);
        closed.add(file.position());
        if (closed.size() > CLOSED_KEPT) {
          closed.remove();
        }
      }
    }
  }

  private void warnOnce(IOException cause) {
    if (!warned) {
      warned = true;
      destination.warn(
          "The %s log has no lines from %s: %s".formatted(type.id(), path, explain(cause)));
    }
  }

  private static String explain(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "there is no such file. It will be read if it appears. Check the path in --hostLogs,"
          + " and mount the file's folder if the worker runs in a container.";
    }
    if (cause instanceof AccessDeniedException) {
      return "the user %s may not read it. Give that user access, for example through the file's group."
          .formatted(System.getProperty("user.name"));
    }
    return "%s. Name a readable log file in --hostLogs."
        .formatted(
            cause instanceof FileSystemException refusal
                ? refusal.getReason()
                : cause.getMessage());
  }
}
