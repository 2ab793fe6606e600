import { api, at, body, despiteOutages } from "./client";
import type { components } from "./schema";
import type { Floor } from "./types";

export type Hints = components["schemas"]["Hints"];
export type Alternative = components["schemas"]["Alternative"];

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 1000;

/** Resolves once the job is done. No alternatives means that nothing seems to be missing. */
export async function fetchAlternatives(id: string, floor: Floor, hints: Hints, signal: AbortSignal) {
  const request = { floor, hints, alternatives: 3 };
  let job = await body(api.POST("/api/projects/{id}/completions/", { ...at(id), body: request, signal }));
  for (let pause = FIRST_PAUSE_MS; job.state !== "done"; pause = Math.min(1.2 * pause, LONGEST_PAUSE_MS)) {
    if (job.state === "failed") throw new Error(job.error);
    await new Promise((resolve) => setTimeout(resolve, pause));
    const params = { path: { id, job_id: job.id } };
    const ask = () => body(api.GET("/api/projects/{id}/completions/{job_id}/", { params, signal }));
    job = await despiteOutages(ask, () => !signal.aborted);
  }
  // The client's types widen the schema's tuples to arrays.
  return job.result!.alternatives as Alternative[];
}
