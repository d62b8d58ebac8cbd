package dev.taillight.flink.driver;

import dev.taillight.beam.job.Engine;
import dev.taillight.flink.task.FlinkHost;
import dev.taillight.model.wire.Protocol;
import java.util.Optional;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The kind of cluster that a job is about to run on, as Beam decides it. */
public enum Master {
  /** Inside this JVM, for this job alone. */
  LOCAL,
  /** That of {@code taillight run}, which ends with this JVM. */
  EMBEDDED,
  /** The one at {@code --flinkMaster}. */
  REMOTE,
  /** The one that {@code flink run} chose. It closes the program's classes when main returns. */
  CONTEXT;

  public static Master of(FlinkPipelineOptions options) {
    return switch (addressOf(options)) {
      case "[local]", "[collection]" -> LOCAL;
      case "[auto]" ->
          StreamExecutionEnvironment.areExplicitEnvironmentsAllowed() ? LOCAL : CONTEXT;
      default -> OwnTaskManagers.serve(addressOf(options)) ? EMBEDDED : REMOTE;
    };
  }

  public Engine describe(FlinkPipelineOptions options) {
    return new Engine(
        FlinkHost.ENGINE,
        EnvironmentInformation.getVersion(),
        endsWithDriver(),
        Optional.of(addressOf(options))
            .filter(address -> this == REMOTE && !Protocol.isLoopback(Protocol.hostOf(address))));
  }

  boolean endsWithDriver() {
    return this == LOCAL || this == EMBEDDED;
  }

  private static String addressOf(FlinkPipelineOptions options) {
    return options.getFlinkMaster().strip().replaceFirst("^https?://", "");
  }
}
