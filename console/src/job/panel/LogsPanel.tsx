import "./panel.css";
import { useId } from "react";
import { isActive, type JobDetail } from "../../api/jobs";
import type { StepTree } from "../../graph/tree";
import { LogResults } from "../../logs/LogResults";
import { explorerUrl, jobQuery, SEVERITY_FLOORS, WORKER_LOG_TYPES } from "../../logs/query";
import { formatName } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import { navigate } from "../../ui/location";
import { type JobView, jobUrl, logFilter } from "../view";
import { HeldBackCounts } from "./HeldBackCounts";
import { NoEntries } from "./NoEntries";
import { Tabs } from "./Tabs";
import { TextFilter } from "./TextFilter";

const TABS = [
  { id: "job", label: "Job logs" },
  { id: "worker", label: "Worker logs" },
  { id: "step", label: "Step logs" },
] as const;

export function LogsPanel(props: { detail: JobDetail; tree: StepTree; view: JobView }) {
  const { detail, tree, view } = props;
  const { job } = detail;
  const panelId = useId();
  const tab = view.step ? "step" : view.tab;
  const filter = logFilter(view);
  const hasParts = detail.steps.some((step) => step.parent === view.step);
  const query = jobQuery(job.id, filter, hasParts);
  const live = isActive(job.state);
  const urlWith = (change: Partial<JobView>) => jobUrl(job.id, { ...view, ...change });
  const show = (change: Partial<JobView>) => navigate(urlWith(change));
  const heldBack = detail.heldBack.filter(
    ({ step }) => !view.step || tree.isWithin(step, view.step),
  );

  return (
    <>
      <div className="logs-toolbar">
        <Tabs
          tabs={TABS.filter(({ id }) => id !== "step" || view.step)}
          selected={tab}
          panelId={panelId}
          onSelect={(id) => id !== "step" && show({ tab: id, step: "" })}
        />
        {tab === "worker" && (
          <select
            aria-label="Log type"
            value={view.log}
            onChange={(event) => show({ log: event.target.value as JobView["log"] })}
          >
            {WORKER_LOG_TYPES.map((type) => (
              <option key={type}>{type}</option>
            ))}
          </select>
        )}
        <select
          aria-label="Severity"
          value={view.severity}
          onChange={(event) => show({ severity: event.target.value as JobView["severity"] })}
        >
          <option value="">All severities</option>
          {SEVERITY_FLOORS.map((floor) => (
            <option key={floor} value={floor}>
              {formatName(floor)} and above
            </option>
          ))}
        </select>
        <TextFilter
          text={view.text}
          // Refining a filter adds no history, so Back undoes all the typing at once.
          onChange={(text) =>
            navigate(urlWith({ text }), view.text && text ? "replaceState" : "pushState")
          }
        />
        <Link className="button push" to={explorerUrl(query)}>
          <Icon name="open" />
          View in Logs Explorer
        </Link>
      </div>
      <div
        id={panelId}
        className="logs-tab"
        role="tabpanel"
        aria-label={TABS.find(({ id }) => id === tab)?.label}
      >
        <LogResults
          key={query}
          query={query}
          live={live}
          empty={
            <NoEntries
              filter={filter}
              live={live}
              onClear={() => show({ severity: "", text: "" })}
            />
          }
        >
          {view.step && <span className="muted clip">{view.step}</span>}
          {filter.work && (
            <button
              type="button"
              className="badge"
              data-tone="busy"
              aria-label={`Work item ${filter.work}: remove this filter`}
              onClick={() => show({ work: "" })}
            >
              Work item {filter.work}
              <Icon name="close" />
            </button>
          )}
          <HeldBackCounts counts={heldBack} scope={view.step ? "step" : "job"} />
        </LogResults>
      </div>
    </>
  );
}
