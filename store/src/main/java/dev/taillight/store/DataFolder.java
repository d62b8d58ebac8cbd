package dev.taillight.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The folder that holds all of a server's data. One server has it open at a time. */
public final class DataFolder implements Closeable {
  /** Stands in the format file until the rest is there. */
  public static final String BEING_RESTORED = "being restored";

  private static final int FORMAT = 2;
  private static final String ANOTHER = "choose another folder with --data";

  // Closing any channel to a file drops the whole process's lock on it, so a second opener in this
  // process must be refused before it opens one.
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final FileChannel lock;

  private DataFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Opens and locks a folder, creating it if need be. Only its owner can read what it holds. */
  public static DataFolder open(Path path) throws DataFolderException {
    try {
      DataFolder folder = lock(create(path.toAbsolutePath()));
      try {
        folder.prepare();
        return folder;
      } catch (IOException e) {
        folder.close();
        throw e;
      }
    } catch (DataFolderException e) {
      throw e;
    } catch (IOException e) {
      throw new DataFolderException(
          "Cannot write to the data folder %s (%s). Make it writable, or %s."
              .formatted(path, reason(e), ANOTHER),
          e);
    }
  }

  public Path path() {
    return path;
  }

  public Path formatFile() {
    return path.resolve("format");
  }

  /** The folder of the log entries. It exists. */
  public Path entries() {
    return path.resolve("entries");
  }

  /** The SQLite file of the job history. Its folder exists. */
  public Path jobDatabase() {
    return jobs().resolve("jobs.db");
  }

  /** The SQLite file of the sinks, buckets and error groups. Its folder exists. */
  public Path settingsDatabase() {
    return settings().resolve("settings.db");
  }

  /** Releases the lock. Close the stores first. */
  @Override
  public synchronized void close() throws IOException {
    if (lock.isOpen()) {
      try {
        lock.close();
      } finally {
        OPEN.remove(path);
      }
    }
  }

  private Path settings() {
    return path.resolve("settings");
  }

  private Path jobs() {
    return path.resolve("jobs");
  }

  private static Path create(Path path) throws IOException {
    if (!Files.exists(path)) {
      Files.createDirectories(path);
      makePrivate(path);
    } else if (!Files.isDirectory(path)) {
      throw new DataFolderException(
          "The data folder %s is a file. Move the file away, or %s.".formatted(path, ANOTHER),
          null);
    }
    return path.toRealPath();
  }

  private static DataFolder lock(Path path) throws IOException {
    if (!OPEN.add(path)) {
      throw inUse(path);
    }
    FileChannel channel = null;
    try {
      channel =
          FileChannel.open(
              path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        throw inUse(path);
      }
      return new DataFolder(path, channel);
    } catch (IOException e) {
      OPEN.remove(path);
      if (channel != null) {
        channel.close();
      }
      throw e;
    }
  }

  private static DataFolderException inUse(Path path) {
    return new DataFolderException(
        "The data folder %s is in use by another Taillight server. Stop that server, or %s."
            .formatted(path, ANOTHER),
        null);
  }

  private void prepare() throws IOException {
    Path format = formatFile();
    if (Files.exists(format)) {
      checkFormat(new String(Files.readAllBytes(format), UTF_8).strip());
    } else {
      DurableFiles.write(format, (FORMAT + "\n").getBytes(UTF_8));
    }
    // A folder that the user made keeps its own permissions, so the data lies one level down.
    makePrivate(DurableFiles.createFolder(entries()));
    makePrivate(DurableFiles.createFolder(jobs()));
    makePrivate(DurableFiles.createFolder(settings()));
  }

  private void checkFormat(String version) throws DataFolderException {
    if (version.equals(BEING_RESTORED)) {
      throw new DataFolderException(
          "The restore into the data folder %s was cut short. Delete the folder, and restore again."
              .formatted(path),
          null);
    }
    if (!version.matches("[1-9][0-9]{0,8}")) {
      throw new DataFolderException(
          "The file 'format' in the data folder %s holds no format version. Restore it, or %s."
              .formatted(path, ANOTHER),
          null);
    }
    if (Integer.parseInt(version) < FORMAT) {
      throw new DataFolderException(
          "The data folder %s is from a build before the first release, and cannot be read. Move it away, or %s."
              .formatted(path, ANOTHER),
          null);
    }
    if (Integer.parseInt(version) > FORMAT) {
      throw new DataFolderException(
          "The data folder %s has format %s, but this Taillight reads format %d. Upgrade, or %s."
              .formatted(path, version, FORMAT, ANOTHER),
          null);
    }
  }

  private static void makePrivate(Path folder) throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
  }

  private static String reason(IOException e) {
    return switch (e) {
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException inTheWay ->
          "the file " + inTheWay.getFile() + " is in the way";
      case NoSuchFileException missing -> missing.getFile() + " cannot be created";
      case FileSystemException failure when failure.getReason() != null -> failure.getReason();
      default -> String.valueOf(e.getMessage());
    };
  }
}
