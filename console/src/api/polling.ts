import { useEffect, useEffectEvent, useState } from "react";
import { ApiError } from "./http";

export const LIVE_MILLIS = 1000;
/** An ended job is still watched: a worker's last report may come late, or a lost driver return. */
export const IDLE_MILLIS = 5000;

/**
 * Runs a task now, and again each time that the pause it asks for has passed, while the page is in
 * sight. Runs never overlap. Returns the function that stops it.
 */
export function poll(task: () => Promise<number>): () => void {
  let stopped = false;
  let timer: number | undefined;
  const run = async (skip: boolean) => {
    const pause = skip ? LIVE_MILLIS : await task();
    if (!stopped) {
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
}

export function usePolled<T>(
  load: (held: T | undefined) => Promise<T>,
  isLive: (data: T) => boolean,
): Polled<T> {
  const [polled, setPolled] = useState<Polled<T>>({ readTime: 0 });
  const read = useEffectEvent(async () => {
    try {
      const data = await load(polled.data);
      setPolled({ data, readTime: Date.now() });
      return isLive(data) ? LIVE_MILLIS : IDLE_MILLIS;
    } catch (error) {
      setPolled((last) => ({ ...last, error: ApiError.from(error) }));
      return LIVE_MILLIS;
    }
  });
  useEffect(() => poll(() => read()), []);
  return polled;
}
