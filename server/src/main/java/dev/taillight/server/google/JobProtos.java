package dev.taillight.server.google;

import com.google.dataflow.v1beta3.Environment;
import com.google.dataflow.v1beta3.ExecutionStageState;
import com.google.dataflow.v1beta3.ExecutionStageSummary;
import com.google.dataflow.v1beta3.Job;
import com.google.dataflow.v1beta3.JobMetadata;
import com.google.dataflow.v1beta3.JobState;
import com.google.dataflow.v1beta3.JobType;
import com.google.dataflow.v1beta3.KindType;
import com.google.dataflow.v1beta3.PipelineDescription;
import com.google.dataflow.v1beta3.SdkVersion;
import com.google.dataflow.v1beta3.TransformSummary;
import com.google.protobuf.util.Timestamps;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.Stage;
import dev.taillight.model.job.Step;
import dev.taillight.server.job.TrackedJob;
import dev.taillight.store.job.JobSummary;
import java.util.Map;

/** A job as Dataflow's Job message, in each of its views. */
final class JobProtos {
  private JobProtos() {}

  static Job summary(JobSummary summary) {
    JobRef job = summary.job();
    return Job.newBuilder()
        .setId(job.id())
        .setName(job.name())
        .setProjectId(job.project())
        .setLocation(job.region())
        .setType(summary.streaming() ? JobType.JOB_TYPE_STREAMING : JobType.JOB_TYPE_BATCH)
        .setCurrentState(JobState.valueOf("JOB_STATE_" + summary.state().name()))
        .setCurrentStateTime(Timestamps.fromMillis(summary.stateTime()))
        .setCreateTime(Timestamps.fromMillis(summary.createTime()))
        .setStartTime(Timestamps.fromMillis(summary.createTime()))
        .build();
  }

  /** The summary, the steps and the stages. */
  static Job description(TrackedJob tracked) {
    JobSnapshot snapshot = tracked.snapshot();
    Job.Builder job = summary(tracked.summary()).toBuilder();
    PipelineDescription.Builder pipeline = job.getPipelineDescriptionBuilder();
    snapshot.submission().stream()
        .flatMap(submission -> submission.steps().stream())
        .filter(step -> step.kind() != Step.Kind.COMPOSITE)
        .forEach(step -> pipeline.addOriginalPipelineTransform(transform(step)));
    snapshot
        .all(Stage.class)
        .forEach(stage -> {
          pipeline.addExecutionPipelineStage(stageSummary(stage));
          job.addStageStates(stageState(stage));
        });
    return job.build();
  }

  /** The description, the pipeline's options and the version of Beam. */
  static Job all(TrackedJob tracked) {
    Job.Builder job = description(tracked).toBuilder();
    tracked
        .snapshot()
        .submission()
        .ifPresent(submission ->
            job.setEnvironment(
                    Environment.newBuilder()
                        .setSdkPipelineOptions(
                            Structs.toStruct(Map.of("options", submission.options()))))
                .setJobMetadata(
                    JobMetadata.newBuilder()
                        .setSdkVersion(
                            SdkVersion.newBuilder().setVersion(submission.beamVersion()))));
    return job.build();
  }

  private static TransformSummary transform(Step step) {
    return TransformSummary.newBuilder()
        .setId(step.id())
        .setName(step.id())
        .setKind(kind(step.kind()))
        .addAllInputCollectionName(step.inputs().stream().map(JobProtos::output).toList())
        .addOutputCollectionName(output(step.id()))
        .build();
  }

  private static String output(String step) {
    return step + ".out0";
  }

  private static KindType kind(Step.Kind kind) {
    return switch (kind) {
      case READ -> KindType.READ_KIND;
      case PAR_DO, STATEFUL_PAR_DO, COMBINE, WINDOW -> KindType.PAR_DO_KIND;
      case GROUP_BY_KEY -> KindType.GROUP_BY_KEY_KIND;
      case RESHUFFLE -> KindType.SHUFFLE_KIND;
      case FLATTEN -> KindType.FLATTEN_KIND;
      case COMPOSITE, OTHER -> KindType.UNKNOWN_KIND;
    };
  }

  /** A stage's name is its id, since prerequisites and states refer to it and so need it unique. */
  private static ExecutionStageSummary stageSummary(Stage stage) {
    ExecutionStageSummary.Builder summary =
        ExecutionStageSummary.newBuilder()
            .setId(stage.id())
            .setName(stage.id())
            .addAllPrerequisiteStage(stage.parents());
    for (String step : stage.steps()) {
      summary
          .addComponentTransformBuilder()
          .setName(step)
          .setUserName(step)
          .setOriginalTransform(step);
    }
    return summary.build();
  }

  private static ExecutionStageState stageState(Stage stage) {
    JobState state =
        switch (stage.state()) {
          case RUNNING -> JobState.JOB_STATE_RUNNING;
          case SUCCEEDED -> JobState.JOB_STATE_DONE;
          case FAILED -> JobState.JOB_STATE_FAILED;
          case CANCELLED -> JobState.JOB_STATE_CANCELLED;
        };
    return ExecutionStageState.newBuilder()
        .setExecutionStageName(stage.id())
        .setExecutionStageState(state)
        .setCurrentStateTime(Timestamps.fromMillis(Math.max(stage.startTime(), stage.endTime())))
        .build();
  }
}
