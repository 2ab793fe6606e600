import { useInfiniteQuery, useMutation } from "@tanstack/react-query";

import { api, at, body } from "./client";
import { offsetPaging, resultsOf } from "./paging";
import { MAX_IDS } from "./projects";
import { queryClient, refreshLists } from "./queryClient";

export function useBin() {
  const query = useInfiniteQuery({
    queryKey: ["projects", "list", "bin"],
    queryFn: ({ pageParam: offset }) => body(api.GET("/api/bin/", { params: { query: { offset } } })),
    ...offsetPaging,
  });
  return { query, projects: resultsOf(query.data), total: query.data?.pages[0]?.count ?? 0 };
}

async function move(path: "/api/bin/" | "/api/bin/restore/", ids: string[]) {
  for (let start = 0; start < ids.length; start += MAX_IDS) {
    await api.POST(path, { body: { ids: ids.slice(start, start + MAX_IDS) } });
  }
  for (const id of ids) queryClient.removeQueries({ queryKey: ["projects", id], type: "inactive" });
}

export function useMoveToBin(onMoved: (ids: string[]) => void) {
  return useMutation({
    mutationFn: (ids: string[]) => move("/api/bin/", ids),
    onSuccess: (_, ids) => onMoved(ids),
    onSettled: refreshLists,
    meta: { failure: "Not deleted" },
  });
}

export function useRestore() {
  return useMutation({
    mutationFn: (ids: string[]) => move("/api/bin/restore/", ids),
    onSettled: refreshLists,
    meta: { failure: "Not restored" },
  });
}

/** With no id, everything in the bin. */
export function useDeleteForGood() {
  return useMutation({
    mutationFn: async (id?: string) =>
      void (await (id ? api.DELETE("/api/bin/{id}/", at(id)) : api.POST("/api/bin/empty/"))),
    onSettled: refreshLists,
    meta: { failure: "Not deleted" },
  });
}
