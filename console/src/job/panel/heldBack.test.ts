import { expect, it } from "vitest";
import { byStepAndLogger } from "./heldBack";

it("adds workers up, and keeps steps, loggers and reasons apart", () => {
  expect(
    byStepAndLogger([
      { worker: "1", step: "A", logger: "y", reason: "DROPPED", count: 1 },
      { worker: "1", step: "A", logger: "x", reason: "THROTTLED", count: 5 },
      { worker: "2", step: "A", logger: "x", reason: "THROTTLED", count: 6 },
      { worker: "2", step: "A", logger: "x", reason: "DROPPED", count: 2 },
      { worker: "2", step: "", logger: "x", reason: "DROPPED", count: 3 },
    ]),
  ).toEqual([
    { step: "A", logger: "x", throttled: 11, dropped: 2 },
    { step: "", logger: "x", throttled: 0, dropped: 3 },
    { step: "A", logger: "y", throttled: 0, dropped: 1 },
  ]);
});
