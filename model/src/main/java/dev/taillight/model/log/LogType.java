package dev.taillight.model.log;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Dataflow's logs. A type's entries are filed under {@code dataflow.googleapis.com/<id>}. */
public enum LogType {
  JOB_MESSAGE,
  WORKER,
  WORKER_STARTUP,
  HARNESS,
  SHUFFLER,
  SYSTEM,
  DOCKER,
  KUBELET,
  NVIDIA_MPS;

  private final String id = name().toLowerCase(Locale.ROOT).replace('_', '-');

  public static Optional<LogType> ofId(String id) {
    return Arrays.stream(values()).filter(type -> type.id.equals(id)).findFirst();
  }

  public String id() {
    return id;
  }
}
