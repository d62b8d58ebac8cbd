import type { ReactNode } from "react";
import { formatNumber } from "../../ui/format";

/** A part of the summary that the reader can fold away. */
export function Section(props: {
  title: string;
  count: number;
  open?: boolean;
  children: ReactNode;
}) {
  return (
    <details className="summary-section" aria-label={props.title} open={props.open}>
      <summary>
        {props.title} <span className="muted">{formatNumber(props.count)}</span>
      </summary>
      {props.count > 0 ? props.children : <p className="muted">None reported.</p>}
    </details>
  );
}
