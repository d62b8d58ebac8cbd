import type { HeldBack } from "../../api/jobs";

export interface HeldBackRow {
  step: string;
  logger: string;
  throttled: number;
  dropped: number;
}

/** Adds the workers' counts up by step and logger, the largest first. */
export function byStepAndLogger(counts: HeldBack[]): HeldBackRow[] {
  const rows = new Map<string, HeldBackRow>();
  for (const { step, logger, reason, count } of counts) {
    const key = JSON.stringify([step, logger]);
    const row = rows.get(key) ?? { step, logger, throttled: 0, dropped: 0 };
    row[reason === "THROTTLED" ? "throttled" : "dropped"] += count;
    rows.set(key, row);
  }
  return [...rows.values()].sort((a, b) => b.throttled + b.dropped - a.throttled - a.dropped);
}
