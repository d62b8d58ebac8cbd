import "./findings.css";
import { type ReactNode, useState } from "react";
import type { ErrorGroup } from "../../api/errors";
import type { JobDetail } from "../../api/jobs";
import { groupLogsUrl, reportUrl } from "../../errors/links";
import { formatCount, formatNumber, formatTime } from "../../ui/format";
import { Link } from "../../ui/Link";
import { jobUrl } from "../view";
import { Card } from "./Card";
import { type Finding, findingsOf } from "./order";
import { StragglerCard } from "./StragglerCard";

const MORE = 20;

export function Findings({ detail, groups }: { detail: JobDetail; groups: ErrorGroup[] }) {
  const [most, setMost] = useState(1);
  const findings = findingsOf(detail, groups);
  if (findings.length === 0) {
    return null;
  }
  const left = findings.length - most;
  return (
    <section className="findings" data-open={most > 1} aria-label="Findings">
      {findings.slice(0, most).map((finding) => (
        <FindingCard key={finding.key} finding={finding} detail={detail} />
      ))}
      {findings.length > 1 && (
        <footer>
          {left > 0 && (
            <button type="button" className="step-link" onClick={() => setMost(most + MORE)}>
              Show {formatCount(left, "more finding")}
            </button>
          )}
          {most > 1 && (
            <button type="button" className="step-link" onClick={() => setMost(1)}>
              Show only the first
            </button>
          )}
          {left > 0 && (
            <span className="muted clip">
              {findings
                .slice(most, most + MORE)
                .map(titleOf)
                .join(" · ")}
            </span>
          )}
        </footer>
      )}
    </section>
  );
}

function titleOf(finding: Finding): string {
  switch (finding.kind) {
    case "failure":
      return "The job failed";
    case "lostOutput":
      return "Records may be lost or duplicated";
    case "straggler":
      return `Straggler in stage ${finding.straggler.stage}`;
    case "errors":
      return finding.group.title;
    case "remedied":
      return `Slow worker ${finding.remedy.worker} was remedied`;
  }
}

function FindingCard({ finding, detail }: { finding: Finding; detail: JobDetail }) {
  const { id } = detail.job;
  const title = titleOf(finding);
  const messages = (text: string): [string, string] => [jobUrl(id, { text }), "View job logs"];
  switch (finding.kind) {
    case "straggler":
      return <StragglerCard jobId={id} straggler={finding.straggler} />;
    case "errors":
      return (
        <ErrorCard
          title={title}
          group={finding.group}
          jobId={id}
          evidence={finding.group.guide && finding.group.message}
        />
      );
    case "failure":
      return finding.cause ? (
        <ErrorCard
          title={title}
          group={finding.cause}
          jobId={id}
          evidence={<code>{detail.error}</code>}
        />
      ) : (
        <Card
          label={title}
          title={title}
          tone="bad"
          link={[jobUrl(id, { severity: "ERROR" }), "View job logs"]}
          evidence={<code>{detail.error}</code>}
        />
      );
    case "lostOutput":
      return (
        <Card
          label={`Lost output, stage ${finding.lost.stage}`}
          title={title}
          tone="warn"
          link={messages("was lost")}
          evidence={finding.lost.evidence}
          advice={<Link to="/guides/lost-shuffle">Read the troubleshooting guide.</Link>}
        />
      );
    case "remedied":
      return (
        <Card
          label={title}
          title={title}
          tone="good"
          link={messages(finding.remedy.worker)}
          evidence={`${finding.remedy.reason} ${finding.remedy.outcome}`}
          advice="Nothing. It was given no more work."
        />
      );
  }
}

function ErrorCard(props: {
  title: string;
  group: ErrorGroup;
  jobId: string;
  evidence: ReactNode;
}) {
  const { title, group, jobId } = props;
  const [step] = group.steps;
  return (
    <Card
      label={title}
      title={title}
      tone={group.guide && title === group.title ? "warn" : "bad"}
      place={
        step && (
          <Link className="clip" to={jobUrl(jobId, { step })} title={step}>
            {step}
          </Link>
        )
      }
      link={[groupLogsUrl(group, jobId), "View its logs"]}
      facts={[
        ["Count", formatNumber(group.count)],
        ["First seen", formatTime(group.firstTime)],
        ["Last seen", formatTime(group.lastTime)],
      ]}
      evidence={props.evidence}
      advice={
        <>
          {group.guide ? (
            <Link to={group.guide}>Read the troubleshooting guide.</Link>
          ) : (
            group.frame && (
              <>
                Look at <code>{group.frame}</code>.
              </>
            )
          )}{" "}
          <Link to={reportUrl(group, jobId)}>The error report</Link> has samples.
        </>
      }
    />
  );
}
