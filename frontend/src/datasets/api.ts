import { useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";

import { api, at, body, isOutage } from "../api/client";
import { offsetPaging } from "../api/paging";
import { queryClient } from "../api/queryClient";
import type { components } from "../api/schema";

type Schemas = components["schemas"];
export type Batch = Schemas["Batch"];
export type BatchWithSample = Schemas["BatchWithSample"];
export type Bin = Schemas["Bin"];
export type DatasetExport = Schemas["DatasetExport"];
export type Draft = Schemas["SubmissionDraft"];
export type Inspection = Schemas["Inspection"];
export type LabelledPage = Schemas["LabelledPage"];
export type LabelShape = Schemas["LabelShape"];
export type Layer = LabelShape["layer"];
export type Statistics = Schemas["Statistics"];
export type Submission = Schemas["Submission"];

const POLL_MS = 700;
const refresh = () => void queryClient.invalidateQueries({ queryKey: ["datasets"] });
const batchKey = (id: number) => ["datasets", "batch", id];
const keepBatch = (found: BatchWithSample) => void queryClient.setQueryData(batchKey(found.batch.id), found);

// The client's types widen points to arrays of any length, hence the casts here.
export const fetchDraft = (project: string) =>
  body(api.GET("/api/projects/{id}/submission/", at(project))) as Promise<Draft>;

export function useSubmit(project: string) {
  return useMutation({
    mutationFn: (checked: Schemas["SubmitRequest"]) =>
      api.PUT("/api/projects/{id}/submission/", { ...at(project), body: checked }),
    onSettled: refresh,
  });
}

export function useWithdraw(project: string) {
  return useMutation({
    mutationFn: () => api.DELETE("/api/projects/{id}/submission/", at(project)),
    onSuccess: refresh,
    meta: { failure: "The plan was not withdrawn" },
  });
}

export function useOwnSubmissions() {
  return useInfiniteQuery({
    queryKey: ["datasets", "own"],
    queryFn: ({ pageParam: offset }) => body(api.GET("/api/submissions/", { params: { query: { offset } } })),
    ...offsetPaging,
  });
}

export function useChecks() {
  return useQuery({ queryKey: ["datasets", "checks"], queryFn: () => body(api.GET("/api/datasets/batches/")) });
}

export function useStartBatch() {
  return useMutation({
    mutationFn: (owner: number) => body(api.POST("/api/datasets/batches/", { body: { owner } })),
    onSuccess: keepBatch,
    meta: { failure: "The check was not started" },
  });
}

export function useBatch(id: number) {
  return useQuery({
    queryKey: batchKey(id),
    queryFn: () => body(api.GET("/api/datasets/batches/{id}/", at(id))),
  });
}

export function useComparison(inspection: number) {
  return useQuery({
    queryKey: ["datasets", "inspection", inspection],
    queryFn: () => body(api.GET("/api/datasets/inspections/{id}/", at(inspection))) as Promise<Schemas["Comparison"]>,
  });
}

export function useJudge(inspection: number) {
  return useMutation({
    mutationFn: (verdict: Schemas["VerdictRequest"]) =>
      body(api.PUT("/api/datasets/inspections/{id}/", { ...at(inspection), body: verdict })),
    onSuccess: keepBatch,
    onError: refresh,
    meta: { failure: "The verdict was not saved" },
  });
}

export function useConclude(id: number) {
  return useMutation({
    mutationFn: () => body(api.POST("/api/datasets/batches/{id}/conclude/", at(id))),
    onSuccess: keepBatch,
    onError: refresh,
    meta: { failure: "The check was not concluded" },
  });
}

export function useStatistics() {
  return useQuery({
    queryKey: ["datasets", "statistics"],
    queryFn: () => body(api.GET("/api/datasets/statistics/")),
  });
}

export const isUnderWay = (found?: DatasetExport | null) => found?.state === "queued" || found?.state === "running";

export function useDataset() {
  return useQuery({
    queryKey: ["datasets", "export"],
    queryFn: () => body(api.GET("/api/datasets/export/")),
    refetchInterval: ({ state }) => (isUnderWay(state.data?.export) || isOutage(state.error)) && POLL_MS,
  });
}

export function useStartExport() {
  return useMutation({
    mutationFn: (has_unchecked: boolean) => body(api.POST("/api/datasets/export/", { body: { has_unchecked } })),
    onSuccess: (dataset) => queryClient.setQueryData(["datasets", "export"], dataset),
    onError: refresh,
    meta: { failure: "The export was not started" },
  });
}

export function useDiscardExport() {
  return useMutation({
    mutationFn: () => api.DELETE("/api/datasets/export/"),
    onSuccess: refresh,
    meta: { failure: "The export is still there" },
  });
}
