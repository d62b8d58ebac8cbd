package dev.taillight.beam.options;

import java.util.Map;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.Hidden;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The pipeline options that only Taillight has. */
@Description("Options for Taillight's logging and straggler detection.")
public interface TaillightOptions extends PipelineOptions {
  @Description(
      "The Taillight server, as the workers can reach it. The default is the TAILLIGHT_URL"
          + " variable, else http://127.0.0.1:7117.")
  @Nullable String getTaillightUrl();

  void setTaillightUrl(@Nullable String url);

  @Description("The most lines that a worker logs in 30 seconds. 0 lifts the limit.")
  @Default.Integer(15_000)
  int getWorkerLogQuota();

  void setWorkerLogQuota(int lines);

  @Description(
      "Files on the workers' hosts to follow, as JSON from log type (system, docker, kubelet or"
          + " nvidia-mps) to path.")
  @Nullable Map<String, String> getHostLogs();

  void setHostLogs(@Nullable Map<String, String> files);

  @Hidden
  @Description("Set by the runner: what its workers must know of the job.")
  @Nullable String getTaillightJob();

  void setTaillightJob(@Nullable String settings);
}
