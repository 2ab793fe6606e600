import { WebSocket as ReconnectingSocket } from "partysocket";
import { createContext, use, useEffect, useMemo, useState, type ReactNode } from "react";

import { isActive } from "../plan/stages";
import { newestOf } from "./newest";
import { queryClient, refreshLists } from "./queryClient";
import type { Project } from "./types";

interface Frame {
  type: "project";
  project: Project;
}

const LiveContext = createContext({ isOffline: false, newest: (project: Project) => project });

export const useLive = () => use(LiveContext);

const STANDSTILL_MS = 10_000;
const NEWCOMERS_MS = 1000;
const RECONNECTING = { minReconnectionDelay: 500, maxReconnectionDelay: 4000, connectionTimeout: 15_000 };

/** A connection can die without a word, as when a router forgets it. So jobs that seem to stand still are asked after. */
export function useFollowing(projects: (Project | undefined)[] = []) {
  const stamp = projects.flatMap((project) => (project?.job && isActive(project.job) ? project.updated_at : [])).join();
  useEffect(() => {
    if (!stamp) return;
    const ask = () => queryClient.invalidateQueries({ queryKey: ["projects"] }, { cancelRefetch: false });
    const timer = setInterval(ask, STANDSTILL_MS);
    return () => clearInterval(timer);
  }, [stamp]);
}

/** Holds the one socket, over which the server sends each project that is saved or whose recognition moves on. */
export function LiveProvider({ children }: { children: ReactNode }) {
  const [pushed, setPushed] = useState<Record<string, Project>>({});
  const [isOffline, setOffline] = useState(false);

  useEffect(() => {
    const url = `${location.origin.replace(/^http/, "ws")}/ws/projects/`;
    const socket = new ReconnectingSocket(url, [], RECONNECTING);
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const onOpen = async () => {
      setOffline(false);
      // Jobs that ended while we were away are not sent, and a fetch already under way may be too old to show them.
      await queryClient.cancelQueries({ queryKey: ["projects"] });
      await queryClient.invalidateQueries({ queryKey: ["projects"] });
    };
    const seen = new Set<string>();
    let refreshing: number | undefined;
    const refresh = () => {
      refreshing = undefined;
      void refreshLists();
    };
    const onMessage = (event: MessageEvent<string>) => {
      const { project }: Frame = JSON.parse(event.data);
      setPushed((before) => ({ ...before, [project.id]: project }));
      // It may have been added through the API or in another window, and a frame only replaces a known project.
      if (!seen.has(project.id)) refreshing ??= window.setTimeout(refresh, NEWCOMERS_MS);
      seen.add(project.id);
    };
    const onClose = () => {
      setOffline(true);
      // The server also closes the socket of someone who has signed out in another tab.
      void queryClient.invalidateQueries({ queryKey: ["session"] }, { cancelRefetch: false });
    };
    socket.addEventListener("open", onOpen, options);
    socket.addEventListener("message", onMessage, options);
    socket.addEventListener("close", onClose, options);
    return () => {
      listening.abort();
      clearTimeout(refreshing);
      socket.close();
    };
  }, []);

  const live = useMemo(
    () => ({ isOffline, newest: (project: Project) => newestOf(project, pushed[project.id]) }),
    [isOffline, pushed],
  );
  return <LiveContext value={live}>{children}</LiveContext>;
}
