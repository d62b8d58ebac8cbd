package dev.taillight.store.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taillight.store.DataFolder;
import dev.taillight.store.DurableFiles;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;

/** Reads a {@link Backup}. Each message is fit to show to a user. */
public final class Restore {
  private static final String LAST = "format";
  private static final Pattern NAME =
      Pattern.compile("format|(jobs|settings|entries/(wal|segments))/\\w[\\w.-]*");

  private interface Reader {
    void take(String name, InputStream content) throws IOException;
  }

  private Restore() {}

  /** Throws unless the file is a whole backup, with each checksum right. */
  public static void check(Path backup) throws IOException {
    read(backup, (_, content) -> content.transferTo(OutputStream.nullOutputStream()));
  }

  /** Makes a data folder that is new or empty into the one that was backed up. */
  public static void into(Path folder, Path backup) throws IOException {
    check(backup);
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.list(folder)) {
        // A new volume has this one.
        if (files.anyMatch(file -> !file.endsWith("lost+found"))) {
          throw new IOException(
              "The data folder %s is not empty. Move it away, or name a new one with --data."
                  .formatted(folder));
        }
      }
    }
    try (DataFolder locked = DataFolder.open(folder)) {
      // If this is cut short, no server takes the part for the whole.
      DurableFiles.write(locked.formatFile(), DataFolder.BEING_RESTORED.getBytes(UTF_8));
      read(
          backup,
          (name, content) -> {
            Path file = locked.path().resolve(name);
            Path draft =
                DurableFiles.createFolder(requireNonNull(file.getParent())).resolve("draft");
            Files.copy(content, draft);
            DurableFiles.move(draft, file);
          });
    }
  }

  private static void read(Path backup, Reader reader) throws IOException {
    if (!Files.isRegularFile(backup) || !Files.isReadable(backup)) {
      throw new IOException(
          "There is no file to read at %s. Name one that 'taillight backup' wrote."
              .formatted(backup));
    }
    try (ZipInputStream zip =
        new ZipInputStream(new BufferedInputStream(Files.newInputStream(backup), 1 << 16))) {
      String name = "";
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        name = entry.getName();
        if (!NAME.matcher(name).matches()) {
          throw new ZipException("it holds other files");
        }
        reader.take(name, zip);
      }
      if (!name.equals(LAST)) {
        throw new ZipException("its end is missing");
      }
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw new IOException(
          "%s is not a whole Taillight backup (%s). Take or copy it again."
              .formatted(backup, requireNonNullElse(e.getMessage(), "it is cut short")),
          e);
    }
  }
}
