import { expect, it } from "vitest";
import type { ErrorGroup } from "../../api/errors";
import { findingsOf } from "./order";

function group(id: string, step: string, lastTime: number, more?: Partial<ErrorGroup>): ErrorGroup {
  return {
    project: "local",
    id,
    title: `KeyError: '${id}'`,
    frame: "parse (orders.py:7)",
    message: "",
    guide: "",
    status: "OPEN",
    issues: [],
    count: 1,
    histogram: [],
    firstTime: lastTime,
    lastTime,
    steps: [step],
    jobs: {},
    ...more,
  };
}

/** What `raise ValueError("no price") from e` leaves as the job's error. */
function chainedIn(step: string): string {
  return `ValueError: no price [while running '${step}']`;
}

function findings(error: string, ...groups: ErrorGroup[]) {
  return findingsOf({ error, recomputations: [], stragglers: [], remedies: [] }, groups);
}

it.each(["Parse", "Parse/Map(parse)", "Parse-ptransform-12"])(
  "blames a chained exception in %s on the step's newest group with a frame, and lists that once",
  (label) => {
    const cause = group("price", "Parse", 2);
    const others = [
      group("older", "Parse", 1),
      group("elsewhere", "Write", 3),
      group("frameless", "Parse", 4, { frame: "" }),
    ];
    expect(findings(chainedIn(label), ...others, cause)).toMatchObject([
      { kind: "failure", cause },
      ...others.map((other) => ({ kind: "errors", group: other })),
    ]);
  },
);

it("prefers the group that the job's error quotes", () => {
  const cause = group("quoted", "Parse", 1, { message: "no price" });
  expect(findings(chainedIn("Parse"), group("newer", "Parse", 2), cause)[0]).toMatchObject({
    cause,
  });
});

it("does not blame a step whose name only begins alike", () => {
  const cause = group("price", "ParseOrders", 1);
  expect(findings(chainedIn("ParseOrders"), group("newer", "Parse", 2), cause)[0]).toMatchObject({
    cause,
  });
});
