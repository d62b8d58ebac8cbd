import type { ReactNode } from "react";
import type { ApiError } from "../api/http";
import { formatTime } from "./format";
import { Icon } from "./Icon";

/** Stands in for a view that has nothing to show: it says why, and what to try. */
export function Notice(props: { title: string; children?: ReactNode; alert?: boolean }) {
  return (
    <div className="notice" role={props.alert ? "alert" : undefined}>
      <h2>{props.title}</h2>
      <div>{props.children}</div>
    </div>
  );
}

export function LoadFailure({ what, error }: { what: string; error: ApiError }) {
  return (
    <Notice title={`Cannot load ${what}`} alert>
      {error.message} Check that <code>taillight serve</code> is running. This page keeps trying.
    </Notice>
  );
}

export function StaleBanner({ error, readTime }: { error: ApiError; readTime: number }) {
  return (
    <div className="banner" data-tone="warn" role="alert">
      <Icon name="warning" />
      <span>
        <strong>Stale.</strong> {error.message} Showing what was known at {formatTime(readTime)},
        and trying again.
      </span>
    </div>
  );
}
