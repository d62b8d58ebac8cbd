import { describe, expect, it } from "vitest";
import type { End, EntryPage, EntrySource, LogEntry } from "../api/entries";
import { LogFeed, mergePage } from "./feed";

function entry(time: number, project = "p"): LogEntry {
  const timestamp = new Date(time).toISOString();
  return { logName: `projects/${project}/logs/a`, insertId: String(time), timestamp };
}

/** Entries named by their times, in pages of three. */
class FakeSource implements EntrySource {
  pagesRead = 0;
  down = false;
  emptyPages = 0;
  duringPage = () => {};

  constructor(readonly times: number[]) {}

  async count() {
    if (this.down) {
      throw new TypeError("Failed to fetch");
    }
    return this.times.length;
  }

  async page(from: End, token: string): Promise<EntryPage> {
    this.pagesRead++;
    const sign = from === "oldest" ? 1 : -1;
    if (this.emptyPages-- > 0) {
      return { nextPageToken: token || String(-sign * Infinity) };
    }
    const rest = this.times
      .filter((time) => !token || sign * (time - Number(token)) > 0)
      .sort((a, b) => sign * (a - b));
    this.duringPage();
    const entries = rest.slice(0, 3).map((time) => entry(time));
    return rest.length > 3 ? { entries, nextPageToken: String(rest[2]) } : { entries };
  }
}

async function open(...times: number[]) {
  const source = new FakeSource(times);
  const feed = new LogFeed(source);
  await feed.refresh();
  const listed = () => feed.snapshot().entries.map(({ insertId }) => Number(insertId));
  return { source, feed, listed };
}

describe("mergePage", () => {
  it("keeps the run oldest first and each entry once", () => {
    const [a, b, c] = [entry(1), entry(2), entry(3)];
    expect(mergePage([c], [c, b, b, a], "newest")).toEqual([a, b, c]);
    expect(mergePage([a], [a, b, c], "oldest")).toEqual([a, b, c]);
  });

  it("tells the entries of two projects apart", () => {
    expect(mergePage([entry(1, "p")], [entry(1, "q")], "oldest")).toHaveLength(2);
  });
});

describe("LogFeed", () => {
  it("opens at the newest entries and pages back, once for each place", async () => {
    const { feed, listed } = await open(1, 2, 3, 4, 5, 6, 7);
    expect(listed()).toEqual([5, 6, 7]);
    await Promise.all([feed.loadMore(), feed.loadMore()]);
    expect(listed()).toEqual([2, 3, 4, 5, 6, 7]);
  });

  it("reads no page while the count stands still", async () => {
    const { source, feed } = await open(1, 2);
    await feed.refresh();
    expect(source.pagesRead).toBe(1);
  });

  it("puts late entries in their places, however far back", async () => {
    const { source, feed, listed } = await open(10, 20, 30, 40);
    await feed.loadMore();
    source.times.push(35, 5);
    await feed.refresh();
    await feed.loadMore();
    expect(listed()).toEqual([5, 10, 20, 30, 35, 40]);
  });

  it("catches an entry that arrives while a page is read", async () => {
    const { source, feed, listed } = await open(10);
    source.times.push(30);
    source.duringPage = () => {
      source.duringPage = () => {};
      source.times.push(20);
    };
    await feed.refresh();
    await feed.refresh();
    expect(listed()).toEqual([10, 20, 30]);
  });

  it("only counts while the reader is away, and catches up on their return", async () => {
    const { source, feed, listed } = await open(10, 20);
    feed.setAtLastRow(false);
    source.times.push(15);
    await feed.refresh();
    expect(listed()).toEqual([10, 20]);
    expect(feed.snapshot()).toMatchObject({ total: 3, listedTotal: 2 });
    feed.setAtLastRow(true);
    await feed.refresh();
    expect(listed()).toEqual([10, 15, 20]);
  });

  it("leaves the list alone if the reader scrolls away during a refresh", async () => {
    const { source, feed, listed } = await open(10, 20);
    source.times.push(30);
    source.duringPage = () => feed.setAtLastRow(false);
    await feed.refresh();
    expect(listed()).toEqual([10, 20]);
  });

  it("pages forward from the oldest, and follows only at the true end", async () => {
    const { feed, listed } = await open(1, 2, 3, 4, 5);
    await feed.jumpTo("oldest");
    feed.setAtLastRow(true);
    expect(feed.snapshot().following).toBe(false);
    await feed.loadMore();
    feed.setAtLastRow(true);
    expect(listed()).toEqual([1, 2, 3, 4, 5]);
    expect(feed.snapshot().following).toBe(true);
  });

  it("goes on past empty pages that carry a token", async () => {
    const { source, feed, listed } = await open(1, 2, 3, 4);
    source.emptyPages = 2;
    await feed.loadMore();
    expect(listed()).toEqual([1, 2, 3, 4]);
  });

  it("keeps its entries while the server is lost, and recovers", async () => {
    const { source, feed, listed } = await open(1);
    source.down = true;
    await feed.refresh();
    expect(listed()).toEqual([1]);
    expect(feed.snapshot().error?.message).toBe("The server does not answer.");
    source.down = false;
    await feed.refresh();
    expect(feed.snapshot().error).toBeUndefined();
  });
});
