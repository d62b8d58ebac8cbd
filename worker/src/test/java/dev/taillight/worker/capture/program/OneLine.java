package dev.taillight.worker.capture.program;

import dev.taillight.worker.Agents;
import org.slf4j.LoggerFactory;

/** Starts a job and logs a line. With an argument, a tap then meets a fault of the engine's. */
public final class OneLine {
  private OneLine() {}

  public static void main(String[] arguments) {
    try (Job job = new Job("job", "INFO")) {
      System.out.println("a line");
      if (arguments.length > 0) {
        Agents.unbind();
        job.breakHost();
        LoggerFactory.getLogger("app").error("once");
        LoggerFactory.getLogger("app").error("twice");
      }
    }
  }
}
