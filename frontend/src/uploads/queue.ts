/** The files on their way to the server. One goes at a time, so the first is recognised while the rest wait. */

import { create } from "zustand";

import { api, ApiError, despiteOutages, isOutage } from "../api/client";
import { actOn, keep, remember } from "../api/projects";
import { queryClient } from "../api/queryClient";
import { configQuery } from "../api/session";
import type { Project } from "../api/types";
import { isArchive, uploadFile } from "../api/upload";

export interface Upload {
  key: number;
  file: File;
  state: "waiting" | "sending" | "cancelled" | "refused" | "added";
  /** From 0 to 1. */
  sent: number;
  error?: string;
  project?: Project;
  /** For a file that came alone, and so is opened instead of being listed. */
  open?: (project: Project) => void;
  /** Such a file is not listed at first, since it has usually gone before the list could be read. */
  isHidden?: boolean;
}

const HIDDEN_MS = 400;

// Not randomUUID, which a page served over plain HTTP lacks.
const randomHex = () => Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16));
const emptyBatch = () => ({ batch: randomHex().join(""), uploads: [] as Upload[] });

export const useUploads = create(emptyBatch);

let lastKey = 0;
let sending: { key: number; stop: AbortController } | undefined;

const uploads = () => useUploads.getState().uploads;
export const isUnsent = ({ state }: Upload) => state === "waiting" || state === "sending";

addEventListener("beforeunload", (event) => uploads().some(isUnsent) && event.preventDefault());

function change(key: number, changes: Partial<Upload>) {
  useUploads.setState({
    uploads: uploads().map((upload) => (upload.key === key ? { ...upload, ...changes } : upload)),
  });
}

export function forgetUploads(which: (upload: Upload) => boolean) {
  useUploads.setState({ uploads: uploads().filter((upload) => !which(upload)) });
}

export function clearUploads() {
  useUploads.setState(emptyBatch());
  sending?.stop.abort();
}

export function addFiles(files: File[], open: (project: Project) => void) {
  const isAlone = files.length === 1 && !uploads().some(isUnsent);
  const added = files.map((file): Upload => ({ key: ++lastKey, file, state: "waiting", sent: 0 }));
  useUploads.setState({ uploads: [...uploads(), ...(isAlone ? [{ ...added[0]!, open, isHidden: true }] : added)] });
  if (isAlone) setTimeout(() => change(added[0]!.key, { isHidden: false }), HIDDEN_MS);
  void sendAll();
}

/** These two take an upload at any step, and throw if the server does not answer. */
export async function cancelUpload(key: number) {
  const upload = uploads().find((one) => one.key === key);
  if (upload?.project) await tell(key, upload.project, "cancel");
  else if (key === sending?.key) sending.stop.abort();
  else if (upload?.state === "waiting") change(key, { state: "cancelled" });
}

export async function retryUpload(key: number) {
  const upload = uploads().find((one) => one.key === key);
  if (upload?.project) return tell(key, upload.project, "retry");
  change(key, { state: "waiting", sent: 0, error: undefined });
  void sendAll();
}

async function tell(key: number, { id }: Project, action: "cancel" | "retry") {
  const project = await actOn(id, action);
  change(key, { project });
  void remember(project);
}

async function sendAll() {
  if (sending) return;
  for (let next; (next = uploads().find(({ state }) => state === "waiting")); sending = undefined) {
    sending = { key: next.key, stop: new AbortController() };
    await send(next, sending.stop.signal);
  }
}

async function send({ key, file, open }: Upload, signal: AbortSignal) {
  change(key, { state: "sending" });
  let project: Project;
  try {
    const config = await queryClient.ensureQueryData(configQuery);
    const limit = isArchive(file) ? config.max_archive_bytes : config.max_upload_bytes;
    if (file.size > limit) throw new Error(`This file is too large: the limit is ${limit / 2 ** 20} MB.`);
    const batch = open ? undefined : useUploads.getState().batch;
    project = await uploadFile(file, { batch, signal, onProgress: (sent) => change(key, { sent }) });
  } catch (error) {
    change(key, signal.aborted ? { state: "cancelled" } : { state: "refused", error: (error as Error).message });
    if (error instanceof ApiError && error.status === 401)
      void queryClient.invalidateQueries({ queryKey: ["session"] });
    // This one may have arrived, so its user decides. The rest wait for the server and its database.
    if (isOutage(error) && !signal.aborted)
      await despiteOutages(
        () => api.GET("/api/session/"),
        () => uploads().some(isUnsent),
      ).catch(() => {});
    return;
  }
  if (!uploads().some((upload) => upload.key === key)) return; // its user has signed out meanwhile
  change(key, { state: "added", project });
  const isOpening = open && !signal.aborted && !uploads().some(isUnsent);
  void (isOpening ? keep : remember)(project);
  // If this fails, the row shows that the recognition goes on.
  if (signal.aborted) await tell(key, project, "cancel").catch(() => {});
  if (open) {
    forgetUploads((upload) => upload.key === key);
    if (isOpening) open(project);
  }
}
