import { useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";

import { api, body } from "./client";
import { useLive } from "./live";
import { queryClient } from "./queryClient";
import type { Project } from "./types";

export const at = (id: string) => ({ params: { path: { id } } });

export function useProjects() {
  const { newest } = useLive();
  const query = useInfiniteQuery({
    queryKey: ["projects", "list"],
    queryFn: ({ pageParam }) => body(api.GET("/api/projects/", { params: { query: { cursor: pageParam } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => (page.next ? new URL(page.next).searchParams.get("cursor") : null),
  });
  return { query, projects: query.data?.pages.flatMap((page) => page.results).map(newest) };
}

export function useProject(id: string) {
  const { newest } = useLive();
  const query = useQuery({ queryKey: ["projects", id], queryFn: () => body(api.GET("/api/projects/{id}/", at(id))) });
  return { query, project: query.data && newest(query.data) };
}

export function fileBody(file: File) {
  const form = new FormData();
  form.set("file", file);
  // The schema types a file as a string, so the form goes in through the serializer.
  return { body: { file: file.name }, bodySerializer: () => form };
}

export const uploadFile = (file: File) => body(api.POST("/api/projects/", fileBody(file)));

export function remember(project: Project) {
  queryClient.setQueryData(["projects", project.id], project);
  return refreshList();
}

export function useStart(kind: "sample" | "blank") {
  return useMutation({
    mutationFn: () => body(api.POST(`/api/projects/${kind}/`)),
    onSuccess: (project) => void remember(project),
    meta: { failure: "The project could not be started" },
  });
}

export function useRename(id: string) {
  return useMutation({
    mutationFn: (name: string) => body(api.PATCH("/api/projects/{id}/", { ...at(id), body: { name } })),
    onSuccess: remember,
  });
}

export function useRetry(id: string) {
  return useMutation({
    mutationFn: () => body(api.POST("/api/projects/{id}/retry/", at(id))),
    onSuccess: remember,
    meta: { failure: "Recognition was not restarted" },
  });
}

export function useDelete(id: string, onDeleted?: () => void) {
  return useMutation({
    mutationFn: () => api.DELETE("/api/projects/{id}/", at(id)),
    async onSuccess() {
      await refreshList();
      onDeleted?.();
    },
    meta: { failure: "The project was not deleted" },
  });
}

function refreshList() {
  return queryClient.invalidateQueries({ queryKey: ["projects", "list"], refetchType: "all" });
}
