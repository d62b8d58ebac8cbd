import { isActive, type JobDetail, type Stage } from "../../api/jobs";
import { percent } from "../../charts/span";
import { stageState } from "../../graph/states";
import { formatCount, formatNumber, formatSpan } from "../../ui/format";
import { Link } from "../../ui/Link";
import { LongName } from "../../ui/LongName";
import { Status } from "../../ui/Status";
import { jobUrl } from "../view";
import { Section } from "./Section";

export function Stages({ detail, stages }: { detail: JobDetail; stages: Stage[] }) {
  return (
    <Section title="Stages" count={stages.length} open>
      <ul className="summary-list">
        {stages.map((stage) => (
          <StageRow key={stage.id} stage={stage} detail={detail} />
        ))}
      </ul>
    </Section>
  );
}

function StageRow({ stage, detail }: { stage: Stage; detail: JobDetail }) {
  const { job, now } = detail;
  const state = stageState(stage, job.state);
  const running = state === "RUNNING" ? stage.running : 0;
  const end = stage.endTime || (isActive(job.state) ? now : job.endTime);
  const width = (count: number) => percent(count / Math.max(1, stage.workItems));
  const counts = [
    `${formatNumber(stage.succeeded)} of ${formatCount(stage.workItems, "work item")}`,
    running > 0 && `${formatNumber(running)} running`,
    stage.failed > 0 && `${formatNumber(stage.failed)} failed`,
    stage.elements > 0 && formatCount(stage.elements, "element"),
  ];
  return (
    <li className="stage">
      <div className="summary-line">
        <Link className="clip" to={jobUrl(job.id, { view: "execution", stage: stage.id })}>
          <strong>{stage.id}</strong>
        </Link>
        <Status state={state} />
        <span className="number muted push">{formatSpan(stage.startTime, end)}</span>
      </div>
      {stage.name !== stage.id && (
        <div className="stage-name" title={stage.steps.join("\n")}>
          <LongName name={stage.name} />
        </div>
      )}
      <div
        className="progress"
        role="progressbar"
        aria-label={`Work items of stage ${stage.id}`}
        aria-valuemax={stage.workItems}
        aria-valuenow={stage.succeeded}
      >
        <span data-tone="good" style={{ width: width(stage.succeeded) }} />
        <span data-tone="busy" style={{ width: width(running) }} />
      </div>
      <div className="muted">{counts.filter(Boolean).join(" · ")}</div>
    </li>
  );
}
