import { keepPreviousData, useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";

import { api, at, body } from "../api/client";
import { resultsOf } from "../api/paging";
import { queryClient } from "../api/queryClient";
import type { components } from "../api/schema";

export type Queue = components["schemas"]["Queue"];
export type Worker = components["schemas"]["Worker"];
export type Job = components["schemas"]["JobRecord"];

// Only while the tab is in view. A failed fetch waits for the next turn, so its error shows at once.
const LIVE = { refetchInterval: 2000, retry: false };

export const useOverview = () =>
  useQuery({ queryKey: ["operations", "overview"], queryFn: () => body(api.GET("/api/operations/")), ...LIVE });

export function useJobs(state?: Job["state"]) {
  const query = useInfiniteQuery({
    queryKey: ["operations", "jobs", state],
    queryFn: ({ pageParam: cursor }) =>
      body(api.GET("/api/operations/jobs/", { params: { query: { state, cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next && new URL(next).searchParams.get("cursor"),
    placeholderData: keepPreviousData,
    ...LIVE,
  });
  return { query, jobs: resultsOf(query.data) };
}

export const useJobAction = (action: "retry" | "cancel", id: number) =>
  useMutation({
    mutationFn: () => api.POST(`/api/operations/jobs/{id}/${action}/`, at(id)),
    onSettled: () => queryClient.invalidateQueries({ queryKey: ["operations"] }),
    meta: { failure: action === "retry" ? "The job was not queued again" : "The job was not cancelled" },
  });
