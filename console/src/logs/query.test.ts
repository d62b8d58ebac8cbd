import { expect, it } from "vitest";
import { explorerUrl, jobQuery, quote } from "./query";

it("puts each condition on a line", () => {
  expect(jobQuery("j1", { logType: "worker", work: "7", severity: "ERROR", text: "love" })).toBe(
    [
      'resource.type="dataflow_step"',
      'resource.labels.job_id="j1"',
      'log_id("dataflow.googleapis.com/worker")',
      'jsonPayload.work="7"',
      "severity>=ERROR",
      '(textPayload:"love" OR jsonPayload.message:"love" OR jsonPayload.exception:"love")',
    ].join("\n"),
  );
});

it("selects a step with its parts", () => {
  expect(jobQuery("j1", { step: 'A"' }).split("\n")[2]).toBe(
    String.raw`(resource.labels.step_id="A\"" OR (resource.labels.step_id>="A\"/" AND resource.labels.step_id<"A\"0"))`,
  );
});

it.each([
  ['" OR "x', String.raw`"\" OR \"x"`],
  ["C:\\", String.raw`"C:\\"`],
  ["$& -- <b>", '"$& -- <b>"'],
])("keeps %s as text", (text, quoted) => {
  expect(quote(text)).toBe(quoted);
});

it("carries a query to the Logs Explorer unchanged", () => {
  const query = jobQuery("j1", { text: "a+b & 100% #1" });
  expect(new URL(explorerUrl(query), "http://host").searchParams.get("query")).toBe(query);
});
