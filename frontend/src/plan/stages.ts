import type { Job } from "../api/types";

/** In the order that they run. */
export const STAGE_NAMES: Record<Job["stage"], string> = {
  reading: "Reading the file",
  locating: "Finding the plan",
  segmenting: "Recognising walls and rooms",
  vectorising: "Drawing clean lines",
  measuring: "Measuring",
};

export function isActive(job: Job | null) {
  return job?.state === "queued" || job?.state === "running";
}

export function failureTitle(job: Job) {
  return job.is_cancelled ? "Cancelled" : job.is_import ? "Not imported" : "Not recognised";
}

export function describeProgress(job: Job) {
  if (job.state === "queued") return "Waiting its turn";
  return job.page_count > 1 ? `Page ${job.page + 1} of ${job.page_count}` : STAGE_NAMES[job.stage];
}
