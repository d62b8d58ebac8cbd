import { useEffect, useEffectEvent, useState } from "react";
import { ApiError } from "./http";
import { LIVE_MILLIS, poll } from "./polling";

export interface Answer<T> {
  /** The last good answer, which outlives an error. */
  data?: T;
  error?: ApiError;
}

/**
 * Asks until the server has answered or refused, or each `everyMillis` if given. Returns the
 * function that stops it.
 */
export function watchAnswer<T>(
  ask: (signal: AbortSignal) => Promise<T>,
  everyMillis: number | undefined,
  onAnswer: (answer: Answer<T>) => void,
): () => void {
  const calls = new AbortController();
  let data: T | undefined;
  const stop = poll(async () => {
    let error: ApiError | undefined;
    try {
      data = await ask(calls.signal);
    } catch (cause) {
      error = ApiError.from(cause);
    }
    if (!calls.signal.aborted) {
      onAnswer({ data, error });
    }
    const mayPass = error && (error.status === 0 || error.status >= 500);
    return everyMillis ?? (mayPass ? LIVE_MILLIS : undefined);
  });
  return () => {
    calls.abort();
    stop();
  };
}

/** The answer to a search, which is asked again when `key` changes, and each `everyMillis` if given. */
export function useAnswer<T>(
  key: string,
  ask: (signal: AbortSignal) => Promise<T>,
  everyMillis?: number,
): Answer<T> {
  const [held, setHeld] = useState<Answer<T> & { key: string }>({ key });
  const read = useEffectEvent(ask);
  useEffect(
    () =>
      watchAnswer(
        (signal) => read(signal),
        everyMillis,
        (answer) => setHeld({ key, ...answer }),
      ),
    [key, everyMillis],
  );
  return held.key === key ? held : {};
}
