package dev.taillight.worker.hostlog;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;

/**
 * A regular file as it was when it was looked at.
 *
 * @param path with links resolved
 * @param key what the file system knows the file by, whatever its name
 */
record FoundFile(Path path, String key, long size, long modifiedMillis) {
  static FoundFile at(Path path) throws IOException {
    Path real = path.toRealPath();
    BasicFileAttributes file = Files.readAttributes(real, BasicFileAttributes.class);
    // Opening a pipe or a device could block for ever, or take its data from another reader.
    if (!file.isRegularFile()) {
      throw new FileSystemException(path.toString(), null, "it is not a regular file");
    }
    Object key = Objects.requireNonNullElse(file.fileKey(), file.creationTime());
    return new FoundFile(real, key.toString(), file.size(), file.lastModifiedTime().toMillis());
  }

  String name() {
    return String.valueOf(path.getFileName());
  }
}
