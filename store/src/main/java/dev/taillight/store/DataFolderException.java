package dev.taillight.store;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A data folder that cannot be used. The message is one line with the cause and the remedy. */
public final class DataFolderException extends IOException {
  private static final long serialVersionUID = 1;

  DataFolderException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
