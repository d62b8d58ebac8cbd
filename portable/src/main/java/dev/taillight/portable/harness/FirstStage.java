package dev.taillight.portable.harness;

import java.io.Serializable;
import org.apache.beam.model.pipeline.v1.RunnerApi.ExecutableStagePayload;
import org.apache.beam.runners.fnexecution.provisioning.JobInfo;

/** All that it takes to start a job's harness before a work item asks for it. */
public record FirstStage(JobInfo job, ExecutableStagePayload stage) implements Serializable {}
