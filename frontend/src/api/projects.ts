import { keepPreviousData, useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";

import { api, at, body } from "./client";
import { useFollowing, useLive } from "./live";
import { offsetPaging, resultsOf } from "./paging";
import { queryClient, refreshLists } from "./queryClient";
import type { ExportKind, Project, Search } from "./types";

/** The most ids that the server takes in one request. */
export const MAX_IDS = 150;

export function useProjects(search: Search = {}) {
  const { newest } = useLive();
  const query = useInfiniteQuery({
    queryKey: ["projects", "list", search],
    queryFn: ({ pageParam: offset, signal }) =>
      body(api.GET("/api/projects/", { params: { query: { ...search, offset } }, signal })),
    placeholderData: keepPreviousData,
    ...offsetPaging,
  });
  const projects = resultsOf(query.data)?.map(newest);
  useFollowing(projects);
  return { query, projects, total: query.data?.pages[0]?.count ?? 0 };
}

export function useProject(id: string) {
  const { newest } = useLive();
  const query = useQuery({
    queryKey: ["projects", id],
    queryFn: () => body(api.GET("/api/projects/{id}/", at(id))),
    staleTime: 200, // one that has just been uploaded
  });
  const project = query.data && newest(query.data);
  useFollowing([project]);
  return { query, project };
}

export function fileBody(file: File) {
  const form = new FormData();
  form.set("file", file);
  // The schema types a file as a string, so the form goes in through the serializer.
  return { body: { file: file.name }, bodySerializer: () => form };
}

export function zipUrl(kind: ExportKind, { id = [], ...search }: Search) {
  const query = new URLSearchParams([...Object.entries(search), ...id.map((one) => ["id", one])] as string[][]);
  return `/api/projects/zip/${kind}/?${query}`;
}

export function remember(project: Project) {
  keep(project);
  return refreshLists();
}

/** For a project that is about to be opened. The lists are fetched again when they are next shown. */
export const keep = (project: Project) => queryClient.setQueryData(["projects", project.id], project);

/** `open` is called even if the button has gone by then, as when the first project replaces the welcome. */
export function useStart(kind: "sample" | "blank", open: (project: Project) => void) {
  return useMutation({
    mutationFn: () => body(api.POST(`/api/projects/${kind}/`)),
    onSuccess(project) {
      keep(project);
      open(project);
    },
    meta: { failure: "The project could not be started" },
  });
}

export function useRename(id: string) {
  return useMutation({
    mutationFn: (words: { name?: string; address?: string }) =>
      body(api.PATCH("/api/projects/{id}/", { ...at(id), body: words })),
    onSuccess: remember,
  });
}

export const actOn = (id: string, action: "retry" | "cancel" | "duplicate") =>
  body(api.POST(`/api/projects/{id}/${action}/`, at(id)));

export function useRetry(id: string) {
  return useMutation({
    mutationFn: () => actOn(id, "retry"),
    onSuccess: remember,
    meta: { failure: "Recognition was not restarted" },
  });
}

export function useCancel(id: string) {
  return useMutation({
    mutationFn: () => actOn(id, "cancel"),
    onSuccess: remember,
    meta: { failure: "Recognition was not cancelled" },
  });
}

export function useShare(id: string) {
  return useMutation({
    mutationFn: (isShared: boolean) =>
      body(isShared ? api.PUT("/api/projects/{id}/share/", at(id)) : api.DELETE("/api/projects/{id}/share/", at(id))),
    onSuccess: (project) => void remember(project),
    meta: { failure: "Sharing was not changed" },
  });
}
