import type { Job } from "./api";

export const KIND_NAMES: Record<Job["kind"], string> = {
  recognition: "Recognition",
  completion: "Completion",
  export: "Data set export",
};

export function formatDuration(seconds: number) {
  if (seconds < 10) return `${Number(seconds.toFixed(1))} s`;
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

export const listed = (...facts: (string | false | null)[]) => facts.filter(Boolean).join(" · ");
