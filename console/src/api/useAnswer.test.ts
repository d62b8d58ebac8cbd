import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { ApiError } from "./http";
import { watchAnswer } from "./useAnswer";

const LOST = new TypeError("Failed to fetch");

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("window", globalThis);
  vi.stubGlobal("document", { hidden: false });
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** The data and the error's status after each call, from a server with these replies in store. */
async function answersTo(replies: (string | Error)[], everyMillis?: number) {
  const seen: unknown[] = [];
  const stop = watchAnswer(
    async () => {
      const reply = replies[seen.length];
      return reply instanceof Error ? Promise.reject(reply) : reply;
    },
    everyMillis,
    ({ data, error }) => seen.push([data, error?.status]),
  );
  await vi.advanceTimersByTimeAsync(replies.length * 1000 - 1);
  stop();
  return seen;
}

it("keeps the last answer while the server is lost", async () => {
  expect(await answersTo(["a", LOST, "b"], 1000)).toEqual([
    ["a", undefined],
    ["a", 0],
    ["b", undefined],
  ]);
});

it("asks a single question until it is answered", async () => {
  expect(await answersTo([LOST, "a", "b"])).toEqual([
    [undefined, 0],
    ["a", undefined],
  ]);
});

it("takes a refusal as final", async () => {
  expect(await answersTo([new ApiError("Bad query.", 400), "a"])).toEqual([[undefined, 400]]);
});
