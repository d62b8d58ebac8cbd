package dev.taillight.worker.hostlog;

/**
 * How far one file has been read, in a form that outlives the reader and the file's name.
 *
 * @param path where the file was found, with links resolved
 * @param key what the file system knows the file by, whatever its name
 * @param resume the offset of the first line that has not been passed on
 * @param read the offset of the first byte that has not been read
 * @param checksum of the bytes just before {@code read}, or {@link #UNREAD}
 */
record Position(String path, String key, long resume, long read, long checksum) {
  /** Stands for the checksum of a file that could not be opened. */
  static final long UNREAD = -1;
}
