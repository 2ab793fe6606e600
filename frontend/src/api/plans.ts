import { useMutation, useQuery } from "@tanstack/react-query";

import { api, at, body } from "./client";
import { fileBody, remember } from "./projects";
import type { Plan, Region, Revision, SaveKind } from "./types";

export interface Stored {
  revision: Revision;
  plan: Plan;
}

/** A save that hangs would hold up all later ones. */
const SAVE_TIMEOUT_MS = 30_000;

// The client's types widen the schema's tuples to arrays, hence the casts.
export const fetchPlan = (id: string) => body(api.GET("/api/projects/{id}/plan/", at(id))) as Promise<Stored>;

export function fetchRevision(id: string, number: number) {
  return body(
    api.GET("/api/projects/{id}/revisions/{number}/", { params: { path: { id, number } } }),
  ) as Promise<Stored>;
}

export function savePlan(id: string, save: { plan: Plan; base: number; kind: SaveKind; token: string }) {
  return body(
    api.PUT("/api/projects/{id}/plan/", { ...at(id), body: save, signal: AbortSignal.timeout(SAVE_TIMEOUT_MS) }),
  );
}

export const fetchModel = (plan: Plan) =>
  body<ArrayBuffer>(api.POST("/api/model/", { body: { plan }, parseAs: "arrayBuffer" }));

export function useRevisions(id: string, newest: number | undefined) {
  return useQuery({
    queryKey: ["revisions", id, newest],
    queryFn: () => body(api.GET("/api/projects/{id}/revisions/", at(id))),
    gcTime: 0,
  });
}

export function useAddFile(id: string) {
  return useMutation({
    mutationFn: (file: File) => body(api.POST("/api/projects/{id}/files/", { ...at(id), ...fileBody(file) })),
    onSuccess: remember,
    meta: { failure: "The file was not added" },
  });
}

export function useRecogniseRegion(id: string) {
  return useMutation({
    mutationFn: (region: Region) => body(api.POST("/api/projects/{id}/recognise/", { ...at(id), body: region })),
    onSuccess: remember,
    meta: { failure: "Recognition was not started" },
  });
}

export const offerProject = (id: string, project: string) =>
  body(api.POST("/api/projects/{id}/merge/", { ...at(id), body: { project } }));
export const dismissOffer = async (id: string) => remember(await body(api.DELETE("/api/projects/{id}/offer/", at(id))));
