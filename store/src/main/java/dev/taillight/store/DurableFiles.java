package dev.taillight.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** File operations whose result survives a crash or a loss of power. */
public final class DurableFiles {
  private DurableFiles() {}

  /** Replaces a file's content, so that a reader finds all of the old or all of the new. */
  public static void write(Path file, byte[] content) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".tmp");
    Files.write(draft, content);
    move(draft, file);
  }

  /** Gives a finished file its name in one step. */
  public static void move(Path from, Path to) throws IOException {
    sync(from);
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    syncName(to);
  }

  /** Creates a folder whose parent exists, unless it is there. */
  public static Path createFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectory(folder);
      syncName(folder);
    }
    return folder;
  }

  /** Makes it last that a file of this name exists. */
  public static void syncName(Path file) throws IOException {
    sync(requireNonNull(file.toAbsolutePath().getParent()));
  }

  private static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
      channel.force(true);
    }
  }
}
