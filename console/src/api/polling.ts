import { useEffect, useEffectEvent, useState } from "react";
import { ApiError } from "./http";

export const LIVE_MILLIS = 1000;
/** An ended job is still watched: a worker's last report may come late, or a lost driver return. */
export const IDLE_MILLIS = 5000;

/**
 * Runs a task now, and again each time that the pause it asks for has passed, while the page is in
 * sight. Runs never overlap, and one that asks for no pause is the last. Returns the function that
 * stops it.
 */
export function poll(task: () => Promise<number | undefined>): () => void {
  let stopped = false;
  let timer: number | undefined;
  const run = async (skip: boolean) => {
    const pause = skip ? LIVE_MILLIS : await task();
    if (!stopped && pause !== undefined) {
      timer = window.setTimeout(() => run(document.hidden), pause);
    }
  };
  run(false);
  return () => {
    stopped = true;
    window.clearTimeout(timer);
  };
}

export interface Polled<T> {
  /** The last good answer, which outlives an error. */
  data?: T;
  readTime: number;
  error?: ApiError;
  /** Reads now, as after a change. */
  refresh: () => Promise<unknown>;
}

export function usePolled<T>(
  load: (held: T | undefined) => Promise<T>,
  isLive: (data: T) => boolean,
): Polled<T> {
  const [polled, setPolled] = useState<Omit<Polled<T>, "refresh">>({ readTime: 0 });
  const refresh = async () => {
    const readTime = Date.now();
    try {
      const data = await load(polled.data);
      // A poll from before a change may be answered after the read that followed it.
      setPolled((last) => (last.readTime > readTime ? last : { data, readTime }));
      return isLive(data) ? LIVE_MILLIS : IDLE_MILLIS;
    } catch (error) {
      setPolled((last) => ({ ...last, error: ApiError.from(error) }));
      return LIVE_MILLIS;
    }
  };
  const read = useEffectEvent(refresh);
  useEffect(() => poll(() => read()), []);
  return { ...polled, refresh };
}
