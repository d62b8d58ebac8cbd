/** A call that failed. Its status is the HTTP status, or 0 if the server did not answer. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }

  static from(error: unknown): ApiError {
    return error instanceof ApiError ? error : new ApiError("The server does not answer.", 0);
  }
}

async function call<T>(path: string, request: RequestInit): Promise<T> {
  const response = await fetch(path, request);
  if (response.ok) {
    return response.json();
  }
  // A proxy's error page is not JSON.
  const body = await response.json().catch(() => null);
  const message = body?.error?.message ?? `The server answered with status ${response.status}.`;
  throw new ApiError(message, response.status);
}

export function get<T>(path: string): Promise<T> {
  return call(path, { signal: AbortSignal.timeout(10_000) });
}

/** Runs a search, which may take longer than a look-up and which the caller may abandon. */
export function search<T>(path: string, body: object, signal: AbortSignal): Promise<T> {
  return call(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.any([signal, AbortSignal.timeout(60_000)]),
  });
}
