export const WORKER_LOG_TYPES = [
  "worker",
  "worker-startup",
  "harness",
  "shuffler",
  "system",
  "docker",
  "kubelet",
  "nvidia-mps",
] as const;

export const SEVERITY_FLOORS = ["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] as const;

/** What to select among a job's entries. An empty or absent part does not restrict. */
export interface LogFilter {
  logType?: string;
  step?: string;
  work?: string;
  severity?: (typeof SEVERITY_FLOORS)[number] | "";
  text?: string;
}

export const TEXT_FIELDS = ["textPayload", "jsonPayload.message", "jsonPayload.exception"];

export function quote(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}

/** A step and its parts. "0" follows "/", so the range holds the ids that start with "STEP/". */
function withinStep(step: string): string {
  const id = "resource.labels.step_id";
  return `(${id}=${quote(step)} OR (${id}>=${quote(`${step}/`)} AND ${id}<${quote(`${step}0`)}))`;
}

/** The query for a job's entries, a condition to a line. */
export function jobQuery(jobId: string, filter: LogFilter, stepHasParts = true): string {
  const { logType, step, work, severity, text } = filter;
  return [
    'resource.type="dataflow_step"',
    `resource.labels.job_id=${quote(jobId)}`,
    logType && `log_id(${quote(`dataflow.googleapis.com/${logType}`)})`,
    step && (stepHasParts ? withinStep(step) : `resource.labels.step_id=${quote(step)}`),
    work && `jsonPayload.work=${quote(work)}`,
    severity && `severity>=${severity}`,
    text && `(${TEXT_FIELDS.map((field) => `${field}:${quote(text)}`).join(" OR ")})`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function explorerUrl(query: string): string {
  return query ? `/logs?${new URLSearchParams({ query })}` : "/logs";
}
