package dev.taillight.model.job;

/**
 * One process that runs work items: a Spark executor, a Flink task manager or the submitting JVM.
 *
 * @param endReason why it left before the job ended, else empty
 */
public record Worker(
    String name, String host, int slots, long startTime, long endTime, String endReason)
    implements JobUpdate {

  public static Worker started(String name, String host, int slots, long time) {
    return new Worker(name, host, slots, time, 0, "");
  }

  public Worker ended(long time, String reason) {
    return new Worker(name, host, slots, startTime, time, reason);
  }

  @Override
  public String key() {
    return name;
  }
}
