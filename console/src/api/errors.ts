import type { LogEntry } from "./entries";
import { get, send } from "./http";

export const RESOLUTIONS = ["OPEN", "ACKNOWLEDGED", "RESOLVED", "MUTED"] as const;
export type Resolution = (typeof RESOLUTIONS)[number];

export interface ErrorGroup {
  project: string;
  id: string;
  title: string;
  frame: string;
  message: string;
  /** The path of a known problem's guide, or empty. */
  guide: string;
  status: Resolution;
  issues: string[];
  count: number;
  histogram: number[];
  firstTime: number;
  lastTime: number;
  steps: string[];
  jobs: Record<string, number>;
}

export interface ErrorList {
  start: number;
  binMillis: number;
  total: number;
  muted: number;
  groups: ErrorGroup[];
}

export interface ErrorReport {
  start: number;
  binMillis: number;
  group: ErrorGroup;
  samples: LogEntry[];
}

export type GroupName = Pick<ErrorGroup, "project" | "id">;

function pathOf({ project, id }: GroupName): string {
  return `/api/projects/${encodeURIComponent(project)}/errors/${encodeURIComponent(id)}`;
}

/** The groups of one job, or with an empty id of all. The muted ones are among them. */
export function listErrors(job: string): Promise<ErrorList> {
  return get(`/api/errors?${new URLSearchParams({ job, muted: "true" })}`);
}

export function countErrorsByJob(): Promise<Record<string, number>> {
  return get("/api/errors/byJob");
}

export function getReport(group: GroupName, job: string): Promise<ErrorReport> {
  return get(`${pathOf(group)}?${new URLSearchParams({ job })}`);
}

export function setResolution(group: GroupName, status: Resolution): Promise<unknown> {
  return send("PUT", pathOf(group), { status });
}
