import type { Job, Project } from "../api/types";

/** In the order that they run. */
export const STAGE_NAMES: Record<Job["stage"], string> = {
  reading: "Reading the file",
  locating: "Finding the plan",
  segmenting: "Recognising walls and rooms",
  vectorising: "Drawing clean lines",
  measuring: "Measuring",
};

export function isActive(job: Pick<Job, "state">) {
  return job.state === "queued" || job.state === "running";
}

export function describeProgress({
  job,
  page_count,
}: { job: Pick<Job, "state" | "stage" | "page"> } & Pick<Project, "page_count">) {
  if (job.state === "queued") return "Waiting its turn";
  return page_count > 1 ? `Page ${job.page + 1} of ${page_count}` : STAGE_NAMES[job.stage];
}
