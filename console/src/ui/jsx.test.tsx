import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { LongName } from "./LongName";

it.each([
  "061c",
  "200e",
  "200f",
  "202a",
  "202b",
  "202c",
  "202d",
  "202e",
  "2066",
  "2067",
  "2068",
  "2069",
])("spells out U+%s in text and tooltips", (code) => {
  const text = `a${String.fromCharCode(Number.parseInt(code, 16))}`;
  const shown = `a\\u${code}`;
  expect(
    renderToStaticMarkup(
      <p title={text}>
        {text} {[text]}
      </p>,
    ),
  ).toBe(`<p title="${shown}">${shown} ${shown}</p>`);
  expect(renderToStaticMarkup(<LongName name={text} />)).toContain(shown);
});

it("keeps values, and scripts that run from right to left", () => {
  expect(renderToStaticMarkup(<option value={"\u202e"}>שלום</option>)).toBe(
    '<option value="\u202e">שלום</option>',
  );
});
