import type { End, EntrySource, LogEntry } from "../api/entries";
import { ApiError } from "../api/http";
import { entryKey } from "./entry";

export interface FeedState {
  /** An unbroken run of the matches that reaches one of their ends, oldest first. */
  entries: LogEntry[];
  from: End;
  /** Leads on from the run's other end. Empty once the run holds every match. */
  pageToken: string;
  /** How many entries match now. Undefined until the first answer. */
  total?: number;
  /** How many matched when the run was begun. */
  listedTotal?: number;
  following: boolean;
  readTime: number;
  error?: ApiError;
}

/** Adds a page, in the order that the server gave it, to the open end of a run. */
export function mergePage(run: LogEntry[], page: LogEntry[], from: End): LogEntry[] {
  const seen = new Set(run.map(entryKey));
  const fresh = page.filter((entry) => !seen.has(entryKey(entry)) && seen.add(entryKey(entry)));
  return from === "oldest" ? [...run, ...fresh] : [...fresh.reverse(), ...run];
}

/**
 * The entries of one query, as a list shows them.
 *
 * A late entry belongs among those already listed, where asking for "newer than the last" would
 * miss it. So the feed watches the count, and when that changes it begins a new run from the newest
 * entry. While the reader is elsewhere in the list, the run stays as it is and only the count moves.
 */
export class LogFeed {
  private state: FeedState = {
    entries: [],
    from: "newest",
    pageToken: "",
    following: true,
    readTime: 0,
  };
  private readonly listeners = new Set<() => void>();
  private calls = new AbortController();
  private queue = Promise.resolve();

  constructor(private readonly source: EntrySource) {}

  readonly snapshot = (): FeedState => this.state;

  /** When the last listener leaves, calls that are under way are abandoned. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size === 0) {
        this.calls.abort();
        this.calls = new AbortController();
      }
    };
  };

  refresh(): Promise<void> {
    return this.inTurn(async (signal) => {
      // Counting first means that an entry which arrives meanwhile changes the next count.
      const total = await this.source.count(signal);
      const wanted = () => this.state.following && total !== this.state.listedTotal;
      const run = wanted() && (await this.beginRun("newest", total, signal));
      return run && wanted() ? run : { total };
    });
  }

  loadMore(): Promise<void> {
    const asked = this.state.entries;
    return this.inTurn(async (signal) => {
      const { entries, from, pageToken } = this.state;
      return entries === asked && pageToken ? this.extend(entries, from, pageToken, signal) : {};
    });
  }

  jumpTo(end: End): Promise<void> {
    return this.inTurn(async (signal) => ({
      ...(await this.beginRun(end, await this.source.count(signal), signal)),
      following: end === "newest",
    }));
  }

  /** Follows while the reader is at the last row, provided that no newer page lies beyond it. */
  setAtLastRow(atLastRow: boolean) {
    const following = atLastRow && (this.state.from === "newest" || !this.state.pageToken);
    if (following !== this.state.following) {
      this.update({ following });
      if (following) {
        this.refresh();
      }
    }
  }

  private async beginRun(from: End, total: number, signal: AbortSignal) {
    return { ...(await this.extend([], from, "", signal)), from, total, listedTotal: total };
  }

  private async extend(run: LogEntry[], from: End, token: string, signal: AbortSignal) {
    let entries = run;
    let pageToken = token;
    // An empty page may carry a token: the search ran out of time, and must go on.
    do {
      const page = await this.source.page(from, pageToken, signal);
      entries = mergePage(run, page.entries ?? [], from);
      pageToken = page.nextPageToken ?? "";
    } while (pageToken && entries.length === run.length);
    return { entries, pageToken };
  }

  private inTurn(task: (signal: AbortSignal) => Promise<Partial<FeedState>>): Promise<void> {
    const { signal } = this.calls;
    this.queue = this.queue.then(async () => {
      try {
        this.update({ ...(await task(signal)), error: undefined, readTime: Date.now() });
      } catch (error) {
        if (!signal.aborted) {
          this.update({ error: ApiError.from(error) });
        }
      }
    });
    return this.queue;
  }

  private update(change: Partial<FeedState>) {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) {
      listener();
    }
  }
}
