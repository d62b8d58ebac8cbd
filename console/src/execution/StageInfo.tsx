import type { ReactNode } from "react";
import type { JobDetail, Stage } from "../api/jobs";
import type { StageTimeline } from "../api/timeline";
import { percent } from "../charts/span";
import { Section } from "../job/summary/Section";
import { jobUrl } from "../job/view";
import { DataTable } from "../ui/DataTable";
import { Fields } from "../ui/Fields";
import { formatCount, formatDuration, formatName, formatShare, formatTime } from "../ui/format";
import { Link } from "../ui/Link";
import { stageFacts } from "./stage";

const MOST_STRAGGLERS = 200;

export function StageInfo({
  detail,
  stage,
  timeline,
}: {
  detail: JobDetail;
  stage: Stage;
  timeline?: StageTimeline;
}) {
  const stragglers = detail.stragglers.filter((each) => each.stage === stage.id);
  const millis = new Map(Object.entries(timeline?.stepMillis ?? {}));
  const steps = [...new Set([...stage.steps, ...millis.keys()])]
    .filter(Boolean)
    .sort((a, b) => (millis.get(b) ?? 0) - (millis.get(a) ?? 0));
  const total = [...millis.values()].reduce((sum, each) => sum + each, 0);
  return (
    <aside className="summary" aria-label="Stage info">
      <header>
        <h2>Stage info</h2>
        <strong>{stage.id}</strong>
      </header>
      <Fields rows={stageFacts(stage, detail)} />
      <Section title="Straggler details" count={stragglers.length} open>
        <DataTable label="Stragglers" headings={["Start time", "Worker", "Cause"]}>
          {stragglers
            .slice(0, MOST_STRAGGLERS)
            .map(({ workItem, detectedTime, worker, cause, evidence }) => (
              <tr key={workItem} title={evidence}>
                <td>{formatTime(detectedTime)}</td>
                <td className="grow clip">{worker}</td>
                <td>
                  <Link to={jobUrl(detail.job.id, { tab: "worker", work: workItem })}>
                    {formatName(cause)}
                  </Link>
                </td>
              </tr>
            ))}
        </DataTable>
      </Section>
      {timeline?.keys.map(({ step, total, heaviest }) => (
        <Section key={step} title="Key distribution" count={heaviest.length} open>
          <p className="muted">
            The heaviest keys among {formatCount(total, "element")} in {step}
            {heaviest.some(({ value }) => value) ? "" : ", by their hashes"}.
          </p>
          <ul className="summary-list">
            {heaviest.map(({ hash, value, share }) => (
              <Share
                key={hash}
                name={<code>{value || hash}</code>}
                figure={formatShare(share)}
                share={share}
              />
            ))}
          </ul>
        </Section>
      ))}
      <Section title="Steps, the slowest first" count={steps.length} open>
        <ul className="summary-list">
          {steps.map((step) => (
            <Share
              key={step}
              name={
                <Link to={jobUrl(detail.job.id, { step })} title={step}>
                  {step}
                </Link>
              }
              figure={formatDuration(millis.get(step) ?? 0)}
              share={(millis.get(step) ?? 0) / Math.max(1, total)}
            />
          ))}
        </ul>
      </Section>
    </aside>
  );
}

function Share(props: { name: ReactNode; figure: string; share: number }) {
  return (
    <li>
      <div className="summary-line">
        <span className="clip">{props.name}</span>
        <span className="number push">{props.figure}</span>
      </div>
      <div className="progress">
        <span data-tone="busy" style={{ width: percent(props.share) }} />
      </div>
    </li>
  );
}
