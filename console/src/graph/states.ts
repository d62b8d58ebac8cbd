import { type ExecutionState, isActive, type JobState, type Stage } from "../api/jobs";
import type { StepTree } from "./tree";

export type StepState = ExecutionState | "PENDING" | "PARTIAL" | "UNSEEN" | "UNKNOWN";

/** A stage's state, given that nothing runs in a job that is over. */
export function stageState(stage: Stage, job: JobState): StepState {
  if (stage.state !== "RUNNING" || isActive(job)) {
    return stage.state;
  }
  return job === "DONE" ? "SUCCEEDED" : job === "UNKNOWN" ? "UNKNOWN" : "CANCELLED";
}

/** The stages that run a step, one of its parts, or a composite around it. */
export function stagesOf(tree: StepTree, stages: Stage[], id: string): Stage[] {
  return stages.filter((stage) =>
    stage.steps.some((named) => tree.isWithin(named, id) || tree.isWithin(id, named)),
  );
}

const PRECEDENCE: StepState[] = ["FAILED", "RUNNING", "UNKNOWN", "CANCELLED"];

function combine(states: StepState[], idle: StepState): StepState {
  if (states.every((state) => state === idle)) {
    return idle;
  }
  const finished = states.every((state) => state === "SUCCEEDED");
  return PRECEDENCE.find((state) => states.includes(state)) ?? (finished ? "SUCCEEDED" : "PARTIAL");
}

/** Each step's state. Engines report only stages, and some steps, such as a Flatten, are in none. */
export function stepStates(tree: StepTree, stages: Stage[], job: JobState): Map<string, StepState> {
  if (job === "DONE") {
    return new Map(tree.steps.map((step) => [step.id, "SUCCEEDED"]));
  }
  const reported = new Map<string, StepState[]>();
  for (const stage of stages) {
    for (const id of stage.steps) {
      reported.set(id, [...(reported.get(id) ?? []), stageState(stage, job)]);
    }
  }
  const idle = isActive(job) ? "PENDING" : "UNSEEN";
  const states = new Map<string, StepState>();
  const consumed = new Set<string>();
  // In reverse, parts come before their composite and consumers before their producers.
  for (const step of tree.steps.toReversed()) {
    const parts = tree.partsOf(step.id);
    const evidence =
      parts.length > 0
        ? parts.map((part) => states.get(part.id) ?? idle)
        : tree.pathTo(step.id).flatMap((id) => reported.get(id) ?? []);
    const state =
      evidence.length === 0 && consumed.has(step.id) ? "SUCCEEDED" : combine(evidence, idle);
    states.set(step.id, state);
    if (state === "SUCCEEDED") {
      for (const input of step.inputs) {
        consumed.add(input);
      }
    }
  }
  return states;
}
