import { Fragment } from "react";

/** A step's or class's name, which wraps between its parts rather than inside a word. */
export function LongName({ name }: { name: string }) {
  return Array.from(name.matchAll(/[^/.$+]*[/.$+]?/g), (part) => (
    <Fragment key={part.index}>
      {part[0]}
      <wbr />
    </Fragment>
  ));
}
