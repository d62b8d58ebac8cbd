import { search } from "./http";

/** Cloud Logging's LogEntry, whose JSON leaves out any field that has its default value. */
export interface LogEntry {
  logName: string;
  insertId: string;
  timestamp: string;
  severity?: string;
  resource?: { type?: string; labels?: Record<string, string> };
  textPayload?: string;
  jsonPayload?: Record<string, unknown>;
  protoPayload?: Record<string, unknown>;
}

export interface EntryPage {
  entries?: LogEntry[];
  nextPageToken?: string;
}

/** The end of the results from which pages are read. */
export type End = "oldest" | "newest";

/** The entries that match one query. */
export interface EntrySource {
  count(signal: AbortSignal): Promise<number>;
  page(from: End, pageToken: string, signal: AbortSignal): Promise<EntryPage>;
}

const PAGE_SIZE = 200;

export function entriesMatching(filter: string): EntrySource {
  const query = { resourceNames: ["projects/-"], filter };
  return {
    count: async (signal) =>
      (await search<{ count: number }>("/api/entries:count", query, signal)).count,
    page: (from, pageToken, signal) => {
      const orderBy = from === "newest" ? "timestamp desc" : "timestamp asc";
      const request = { ...query, orderBy, pageSize: PAGE_SIZE, pageToken };
      return search("/v2/entries:list", request, signal);
    },
  };
}
