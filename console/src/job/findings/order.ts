import type { ErrorGroup } from "../../api/errors";
import type { JobDetail, Recomputation, Remedy, Straggler } from "../../api/jobs";

export type Finding = { key: string } & (
  | { kind: "failure"; cause?: ErrorGroup }
  | { kind: "lostOutput"; lost: Recomputation }
  | { kind: "straggler"; straggler: Straggler }
  | { kind: "errors"; group: ErrorGroup }
  | { kind: "remedied"; remedy: Remedy }
);

type Facts = Pick<JobDetail, "error" | "recomputations" | "stragglers" | "remedies">;

/** Their stragglers tell of these, with more. */
const TOLD_BY_STRAGGLERS = ["/guides/hot-key", "/guides/stuck-step"];

/** Beam's Python names the step, or a part of it, and may add a number as in "Parse-ptransform-12". */
function namesStep(error: string, step: string): boolean {
  return ["'", "/", "-"].some((end) => error.includes(`[while running '${step}${end}`));
}

/** What has cost the whole job comes first, then the stragglers by their cost, then what cost no time. */
export function findingsOf(job: Facts, groups: ErrorGroup[]): Finding[] {
  const newest = groups.toSorted((a, b) => b.lastTime - a.lastTime);
  // Of a chain of Python's exceptions, the job's error is the last and the group is of the first.
  const cause =
    newest.find((group) => job.error !== "" && job.error.includes(group.message || group.title)) ??
    newest.find((group) => group.frame && group.steps.some((step) => namesStep(job.error, step)));
  const overPeers = (straggler: Straggler) => straggler.elapsedMillis - straggler.peerMillis;
  const open = groups.filter(
    (group) =>
      group !== cause &&
      !(job.recomputations.length > 0 && group.guide === "/guides/lost-shuffle") &&
      (group.status === "OPEN" || group.status === "ACKNOWLEDGED") &&
      !(job.stragglers.length > 0 && TOLD_BY_STRAGGLERS.includes(group.guide)),
  );
  const drains = job.remedies.filter(
    ({ action, state }) => (action === "DRAIN" || action === "AVOID_HOST") && state === "DONE",
  );
  return [
    ...(job.error ? [{ key: "failure", kind: "failure", cause } as const] : []),
    ...job.recomputations.map(
      (lost) => ({ key: `lost ${lost.stage}`, kind: "lostOutput", lost }) as const,
    ),
    ...job.stragglers
      .toSorted((a, b) => b.costMillis - a.costMillis || overPeers(b) - overPeers(a))
      .map(
        (straggler) =>
          ({ key: `item ${straggler.workItem}`, kind: "straggler", straggler }) as const,
      ),
    ...open.map((group) => ({ key: `group ${group.id}`, kind: "errors", group }) as const),
    ...drains.map(
      (remedy) =>
        ({ key: `drain ${remedy.worker} ${remedy.time}`, kind: "remedied", remedy }) as const,
    ),
  ];
}
