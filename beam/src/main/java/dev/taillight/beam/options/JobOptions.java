package dev.taillight.beam.options;

import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.RemedyPolicy;
import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import dev.taillight.model.log.LogType;
import dev.taillight.model.wire.Protocol;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.beam.sdk.options.ExperimentalOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.SdkHarnessOptions;

/** What Taillight takes from a pipeline's options, checked before anything is submitted. */
public record JobOptions(
    String url,
    String project,
    String region,
    LogLevels levels,
    boolean logMdc,
    int logQuota,
    Map<LogType, String> hostLogs,
    boolean showsHotKeys,
    RemedyPolicy remedies,
    boolean joinFanout) {

  private static final Set<LogType> HOST_LOGS =
      Set.of(LogType.SYSTEM, LogType.DOCKER, LogType.KUBELET, LogType.NVIDIA_MPS);

  /** Throws {@link IllegalArgumentException} naming the option, its value and what is allowed. */
  public static JobOptions of(PipelineOptions options, OptionValues values) {
    TaillightOptions own = options.as(TaillightOptions.class);
    if (own.getWorkerLogQuota() < 0) {
      throw new IllegalArgumentException(
          "--workerLogQuota=%d is negative. Give the lines per 30 seconds, or 0 for no limit."
              .formatted(own.getWorkerLogQuota()));
    }
    return new JobOptions(
        urlOf(
            values
                .text("taillightUrl")
                .or(() -> Optional.ofNullable(System.getenv(Protocol.URL_VARIABLE)))
                .filter(url -> !url.isBlank())
                .orElse(Protocol.DEFAULT_URL)),
        placeOf(values, "project"),
        placeOf(values, "region"),
        levelsOf(values),
        options.as(SdkHarnessOptions.class).getLogMdc(),
        own.getWorkerLogQuota(),
        hostLogsOf(values),
        values.flag("hotKeyLoggingEnabled")
            || ExperimentalOptions.hasExperiment(options, "enable_hot_key_logging"),
        RemedyOptions.policyOf(own, values),
        own.isJoinFanout());
  }

  public boolean hasLoopbackUrl() {
    return Protocol.isLoopback(URI.create(url).getHost());
  }

  private static String urlOf(String text) {
    String url = text.strip().replaceAll("/+$", "");
    try {
      URI uri = new URI(url);
      if (url.matches("https?://[^?#@]+") && uri.getHost() != null && uri.getPort() <= 65_535) {
        return url;
      }
    } catch (URISyntaxException e) {
      // Refused below, in the same words.
    }
    throw new IllegalArgumentException(
        "'%s' in --taillightUrl or %s is not a server's address. Write it like %s."
            .formatted(
                text.replaceAll("//.*@", "//...@"), Protocol.URL_VARIABLE, Protocol.DEFAULT_URL));
  }

  // The option may be the program's own, so any value must do. It becomes part of a path.
  private static String placeOf(OptionValues values, String option) {
    return values
        .text(option)
        .map(text -> text.strip().replaceAll("[^A-Za-z0-9_.:-]", "-"))
        .orElse(JobRef.LOCAL);
  }

  /** As on Dataflow's worker: the older pair of options wins where it is set. */
  private static LogLevels levelsOf(OptionValues values) {
    LogLevel level =
        values
            .text("defaultWorkerLogLevel")
            .map(LogLevel::parse)
            .filter(set -> set != LogLevel.INFO)
            .or(() -> values.text("defaultSdkHarnessLogLevel").map(LogLevel::parse))
            .orElse(LogLevel.INFO);
    Map<String, LogLevel> overrides = new TreeMap<>();
    values
        .map("workerLogLevelOverrides")
        .or(() -> values.map("sdkHarnessLogLevelOverrides"))
        .ifPresent(
            map -> map.forEach((logger, name) -> overrides.put(logger, LogLevel.parse(name))));
    return new LogLevels(level, overrides);
  }

  private static Map<LogType, String> hostLogsOf(OptionValues values) {
    Map<LogType, String> files = new EnumMap<>(LogType.class);
    values
        .map("hostLogs")
        .orElse(Map.of())
        .forEach((id, path) -> {
          LogType type =
              LogType.ofId(id)
                  .filter(HOST_LOGS::contains)
                  .orElseThrow(() ->
                      new IllegalArgumentException(
                          "--hostLogs names the log type '%s'. Use system, docker, kubelet or nvidia-mps."
                              .formatted(id)));
          if (!new File(path).isAbsolute()) {
            throw new IllegalArgumentException(
                "--hostLogs gives '%s' for %s. Use the file's absolute path on the workers' hosts."
                    .formatted(path, id));
          }
          files.put(type, path);
        });
    return files;
  }
}
