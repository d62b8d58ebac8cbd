package dev.taillight.model.log;

import java.util.Locale;

/** The {@code dataflow.googleapis.com/log_type} label of the lines that Taillight itself writes. */
public enum LogPurpose {
  /** What happened to the job and its workers. */
  SYSTEM,
  /** What helps to explain it: start-up details, throttling, missing hooks. */
  SUPPORTABILITY;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
