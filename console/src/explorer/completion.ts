import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { countFields } from "../api/entries";
import { quote } from "../logs/query";
import { spellBidi } from "../ui/bidi";

const SEVERITIES = [
  "DEFAULT",
  "DEBUG",
  "INFO",
  "NOTICE",
  "WARNING",
  "ERROR",
  "CRITICAL",
  "ALERT",
  "EMERGENCY",
];

/** The fields with few values, which are offered from the stored entries. */
const LISTED = [
  "logName",
  "resource.type",
  ...["project_id", "region", "job_id", "job_name", "step_id"].map(
    (label) => `resource.labels.${label}`,
  ),
  ...["logger", "worker", "stage"].map((key) => `jsonPayload.${key}`),
  'labels."dataflow.googleapis.com/log_type"',
];
const OTHERS = [
  "severity",
  "timestamp",
  "receiveTimestamp",
  "insertId",
  "textPayload",
  "trace",
  "spanId",
  "errorGroups.id",
  ...["message", "exception", "thread", "work", "custom_data"].map((key) => `jsonPayload.${key}`),
];
const WORDS = [
  ...[...LISTED, ...OTHERS].map((label) => ({ label, detail: "field" })),
  ...["log_id", "SEARCH", "sample", "source", "cast", "regexp_extract", "ip_in_net"].map(
    (name) => ({ label: name, apply: `${name}(`, detail: "function" }),
  ),
  ...["AND", "OR", "NOT"].map((label) => ({ label })),
];
const COMPARISON = /((?:[\w.]|"[^"]*")+)\s*(?:[<>!]?=|[<>:])\s*("[^"]*|\w*)$/;

export async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const before = context.state
    .sliceDoc(context.state.doc.lineAt(context.pos).from, context.pos)
    .slice(-500);
  const [, field, typed] = COMPARISON.exec(before) ?? [];
  if (field !== undefined && typed !== undefined) {
    const labels =
      field === "severity" ? SEVERITIES : LISTED.includes(field) ? await valuesOf(field) : [];
    return {
      from: context.pos - typed.length,
      options: labels.map((label, at) => ({ label, displayLabel: spellBidi(label), boost: -at })),
      validFor: /^("[^"]*|\w*)$/,
    };
  }
  const word = context.matchBefore(/[\w.]*/);
  const inText = before.replaceAll(/"(?:\\.|[^"\\])*"/g, "").match(/"|--/);
  return word && !inText && (word.text || context.explicit)
    ? { from: word.from, options: WORDS, validFor: /^[\w.]*$/ }
    : null;
}

async function valuesOf(field: string): Promise<string[]> {
  const [counted] = await countFields("", [field], 50, AbortSignal.timeout(3000)).catch(() => []);
  return counted?.values.map(({ value }) => quote(value)) ?? [];
}
