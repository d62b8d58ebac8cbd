import type { GroupName } from "../api/errors";
import { explorerUrl, quote } from "../logs/query";

/** With a job's id, the report counts only that job's errors. */
export function reportUrl({ project, id }: GroupName, job: string): string {
  return `/errors/${encodeURIComponent(project)}/${id}${job && `?job=${job}`}`;
}

export function groupLogsUrl({ id }: GroupName, job: string): string {
  return explorerUrl(
    `errorGroups.id=${quote(id)}${job && `\nresource.labels.job_id=${quote(job)}`}`,
  );
}
