import type { Project } from "./types";

/** A fetch and a socket frame can pass each other, so the server's clock decides which one to believe. */
export function newestOf<T extends Pick<Project, "updated_at">>(fetched: T, pushed: T | undefined): T {
  return pushed && Date.parse(pushed.updated_at) >= Date.parse(fetched.updated_at) ? pushed : fetched;
}
