import createClient from "openapi-fetch";

import type { components, paths } from "./schema";

export class ApiError extends Error {
  /** 0 when the server could not be reached. */
  readonly status: number;
  readonly invalid: Record<string, string>;

  constructor(status: number, body?: Partial<components["schemas"]["Error"]>) {
    const fallback = status ? "Something went wrong on the server." : "The server cannot be reached.";
    super(body?.detail ?? fallback);
    this.status = status;
    this.invalid = body?.invalid ?? {};
  }
}

/** The server, or something that it needs, is away: the same call may work in a moment. */
export const isOutage = (error: unknown) => error instanceof ApiError && [0, 502, 503, 504].includes(error.status);

/** The same call would be refused again. */
export const isRefusal = (error: unknown) => error instanceof ApiError && error.status >= 400 && error.status < 500;

export const OUTAGE_RETRY_MS = 2000;

/** For calls that do no harm when they are repeated. */
export async function despiteOutages<T>(call: () => Promise<T>, isWanted = () => true): Promise<T> {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!isOutage(error) || !isWanted()) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, OUTAGE_RETRY_MS));
  }
}

/** Read afresh each time, since signing in changes it. */
export const csrfToken = () => /(?:^|; )floorsmith_csrf=(\w+)/.exec(document.cookie)?.[1] ?? "";

export const api = createClient<paths>();

api.use({
  onRequest({ request }) {
    request.headers.set("X-CSRFToken", csrfToken());
  },
  async onResponse({ response }) {
    if (!response.ok) throw new ApiError(response.status, await response.json().catch(() => undefined));
  },
  onError: () => new ApiError(0),
});

export const at = <Id>(id: Id) => ({ params: { path: { id } } });

/** The body of a call. A failure has thrown by now, so there is one. */
export async function body<T>(call: Promise<{ data?: T }>): Promise<T> {
  return (await call).data as T;
}
