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

/** The body of a call. A failure has thrown by now, so there is one. */
export async function body<T>(call: Promise<{ data?: T }>): Promise<T> {
  return (await call).data as T;
}
