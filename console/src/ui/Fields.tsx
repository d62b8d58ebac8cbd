import { Fragment, type ReactNode } from "react";
import { LongName } from "./LongName";

/** Names beside their values. A row whose value is undefined is left out. */
export function Fields({ rows }: { rows: [name: string, value: ReactNode][] }) {
  return (
    <dl className="fields">
      {rows
        .filter(([, value]) => value !== undefined)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>
              <LongName name={name} />
            </dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
