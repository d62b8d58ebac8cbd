package dev.taillight.beam.options;

import dev.taillight.model.job.RemedyPolicy;
import dev.taillight.model.job.RemedyPolicy.Speculation;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what a pipeline's options allow to be done about stragglers. */
public final class RemedyOptions {
  private static final Pattern BACKUP_MODE = Pattern.compile("\\bmap_task_backup_mode=(\\w*)");

  private RemedyOptions() {}

  static RemedyPolicy policyOf(TaillightOptions own, OptionValues values) {
    if (own.getSlowWorkerQuota() < 0) {
      throw new IllegalArgumentException(
          "--slowWorkerQuota=%d is negative. Give the slow workers that may be remedied in 10 minutes."
              .formatted(own.getSlowWorkerQuota()));
    }
    return new RemedyPolicy(
        own.getSlowWorkerPolicy(),
        own.getSlowWorkerQuota(),
        Optional.ofNullable(own.getSpeculativeExecution())
            .or(() -> backupModeIn(String.join(",", values.list("dataflowServiceOptions"))))
            .orElse(Speculation.OFF));
  }

  /** The policy that a command line asks for, before any program has parsed it. */
  public static RemedyPolicy policyIn(List<String> arguments) {
    String line = String.join(" ", arguments);
    // A value that is not known is left for Beam to refuse. Its parser would register options too
    // early.
    return new RemedyPolicy(
        arguments.contains("--slowWorkerPolicy=RESTART")
            ? RemedyPolicy.SlowWorkers.RESTART
            : RemedyPolicy.SlowWorkers.MIGRATE,
        0,
        Stream.of(Speculation.values())
            .filter(each -> arguments.contains("--speculativeExecution=" + each))
            .findFirst()
            .or(() -> backupModeIn(line))
            .orElse(Speculation.OFF));
  }

  /**
   * The speculation that Dataflow's {@code map_task_backup_mode} asks for, if the text has that.
   */
  private static Optional<Speculation> backupModeIn(String serviceOptions) {
    Matcher mode = BACKUP_MODE.matcher(serviceOptions);
    if (!mode.find()) {
      return Optional.empty();
    }
    String name = mode.group(1).toUpperCase(Locale.ROOT);
    return Optional.of(
        Stream.of(Speculation.values())
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow(() ->
                new IllegalArgumentException(
                    "--dataflowServiceOptions has %s. Use ON, CAUTIOUS or OFF."
                        .formatted(mode.group()))));
  }
}
