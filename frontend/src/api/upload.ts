import { ApiError, csrfToken } from "./client";
import type { Project } from "./types";

export const isArchive = (file: File) => /\.floorsmith(\.zip)?$/i.test(file.name);

interface Options {
  batch?: string;
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

/** Through XMLHttpRequest, since fetch does not tell how much has been sent. */
export function uploadFile(file: File, { batch, signal, onProgress }: Options) {
  return new Promise<Project>((resolve, reject) => {
    signal.throwIfAborted();
    const form = new FormData();
    form.set("file", file);
    if (batch) form.set("batch", batch);
    const request = new XMLHttpRequest();
    request.open("POST", isArchive(file) ? "/api/projects/import/" : "/api/projects/");
    request.setRequestHeader("X-CSRFToken", csrfToken());
    request.responseType = "json";
    request.upload.addEventListener("progress", ({ loaded, total }) => onProgress(loaded / total));
    request.addEventListener("loadend", () =>
      request.status === 201 ? resolve(request.response) : reject(new ApiError(request.status, request.response)),
    );
    // Once it has all gone, the server will make a project of it, and we must hear which.
    const abort = () => request.abort();
    signal.addEventListener("abort", abort);
    request.upload.addEventListener("load", () => signal.removeEventListener("abort", abort));
    request.send(form);
  });
}
