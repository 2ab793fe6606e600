import type { Project } from "../api/types";
import { count } from "../plan/format";
import { describeProgress, isActive } from "../plan/stages";
import type { Upload } from "./queue";

export interface Status {
  phase: "busy" | "ready" | "failed" | "cancelled";
  words: string;
  /** From 0 to 1, over sending and recognition. */
  progress: number;
}

const SENDING_SHARE = 0.25;
const CANCELLED: Status = { phase: "cancelled", words: "Cancelled", progress: 1 };

export function statusOf({ state, sent, error }: Upload, project?: Project): Status {
  if (state === "cancelled") return CANCELLED;
  if (state === "refused") return { phase: "failed", words: error ?? "", progress: 1 };
  if (!project) {
    const words = state === "sending" ? `Uploading ${Math.round(sent * 100)}%` : "Waiting to upload";
    return { phase: "busy", words, progress: sent * SENDING_SHARE };
  }
  const { job, revision } = project;
  if (job && isActive(job)) {
    return {
      phase: "busy",
      words: describeProgress(job),
      progress: SENDING_SHARE + job.progress * (1 - SENDING_SHARE),
    };
  }
  if (job?.state === "failed" && !revision) {
    return job.is_cancelled ? CANCELLED : { phase: "failed", words: job.error, progress: 1 };
  }
  return { phase: "ready", words: count(revision?.room_count ?? 0, "room"), progress: 1 };
}
