import { useId } from "react";
import type { HeldBack } from "../../api/jobs";
import { formatNumber } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { byStepAndLogger } from "./heldBack";

/** How many lines never became entries. It opens to say where they were logged. */
export function HeldBackCounts({ counts, scope }: { counts: HeldBack[]; scope: "job" | "step" }) {
  const id = useId();
  const rows = byStepAndLogger(counts);
  const totals = (["throttled", "dropped"] as const)
    .map((reason) => ({ reason, count: rows.reduce((sum, row) => sum + row[reason], 0) }))
    .filter(({ count }) => count > 0);
  if (totals.length === 0) {
    return null;
  }
  return (
    <>
      <button type="button" className="badge" data-tone="warn" popoverTarget={id}>
        <Icon name="warning" />
        {totals.map(({ reason, count }) => `${formatNumber(count)} ${reason}`).join(", ")} in this{" "}
        {scope}
      </button>
      <div id={id} className="held-back" popover="auto">
        <h2>Lines held back in this {scope}</h2>
        <table aria-label="Lines held back">
          <thead>
            <tr>
              <th>Step</th>
              <th>Logger</th>
              <th className="number">Throttled</th>
              <th className="number">Dropped</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={JSON.stringify([row.step, row.logger])}>
                <td>{row.step || <span className="muted">Outside a step</span>}</td>
                <td>{row.logger}</td>
                <td className="number">{formatNumber(row.throttled)}</td>
                <td className="number">{formatNumber(row.dropped)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <p className="muted">
          Throttled lines were over a worker's quota: log less, or raise{" "}
          <code>--workerLogQuota</code>. Dropped lines found no room on the worker, or the server
          refused them.
        </p>
      </div>
    </>
  );
}
