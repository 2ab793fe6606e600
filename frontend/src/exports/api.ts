import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";

import { api, at, body } from "../api/client";
import { fileBody, remember } from "../api/projects";
import { queryClient } from "../api/queryClient";
import type { components, paths } from "../api/schema";
import type { ExportKind } from "../api/types";
import { ensureSaved } from "../editor/saving/saved";
import { isModel } from "./formats";

const EXPORT = "/api/projects/{id}/export/{kind}/";
const BRANDING = ["branding"];

export type Choices = NonNullable<paths[typeof EXPORT]["get"]["parameters"]["query"]>;
export type Branding = Required<components["schemas"]["Branding"]>;
export type BrandingChanges = Omit<Partial<Branding>, "logo">;

export interface Order {
  id: string;
  kind: ExportKind;
  choices: Choices;
}

async function paramsOnceSaved({ id, kind, choices }: Order) {
  await ensureSaved(id);
  return { path: { id, kind }, query: choices };
}

/** The text of an SVG, the CSV itself, or a model's address. The logo is the one thing shown that the order does not hold. */
export function usePreview(order: Order, logo: string | null) {
  return useQuery({
    queryKey: ["export preview", order, logo],
    async queryFn({ signal }) {
      const request = { params: await paramsOnceSaved(order), parseAs: "text", signal } as const;
      if (isModel(order.kind)) {
        const query = order.choices.floor ? `?floor=${order.choices.floor}` : "";
        return { kind: order.kind, text: `/api/projects/${order.id}/export/glb/${query}` };
      }
      const call = order.kind === "csv" ? api.GET(EXPORT, request) : api.GET(`${EXPORT}preview/`, request);
      return { kind: order.kind, text: await body(call) };
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
    retry: false,
  });
}

export function useDownload() {
  return useMutation({
    async mutationFn(order: Order) {
      const { data, response } = await api.GET(EXPORT, { params: await paramsOnceSaved(order), parseAs: "blob" });
      const header = response.headers.get("Content-Disposition") ?? "";
      const [, plain, encoded = ""] = /filename(?:="(.*)"|\*=utf-8''(.*))/.exec(header) ?? [];
      const href = URL.createObjectURL(data!);
      Object.assign(document.createElement("a"), { href, download: plain ?? decodeURIComponent(encoded) }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    meta: { failure: "The download did not start" },
  });
}

export function useBranding() {
  const queryFn = () => body(api.GET("/api/branding/")) as Promise<Branding>;
  return useQuery({ queryKey: BRANDING, queryFn, gcTime: 0 });
}

/** One at a time, so that the last change made is the last saved. */
const IN_TURN = {
  scope: { id: "branding" },
  onSuccess: (branding: unknown) => void queryClient.setQueryData(BRANDING, branding),
};

export function useSaveBranding() {
  return useMutation({
    mutationFn: (changes: BrandingChanges) => body(api.PATCH("/api/branding/", { body: changes })),
    meta: { failure: "Your branding was not saved" },
    ...IN_TURN,
  });
}

/** Without a file, it removes the logo. */
export function useSaveLogo() {
  return useMutation({
    mutationFn: (file: File | null) =>
      body(file ? api.PUT("/api/branding/logo/", fileBody(file)) : api.DELETE("/api/branding/logo/")),
    ...IN_TURN,
  });
}

export function useSaveAddress(id: string) {
  return useMutation({
    mutationFn: (address: string) => body(api.PATCH("/api/projects/{id}/", { ...at(id), body: { address } })),
    onSuccess: (project) => void remember(project),
    scope: { id: "address" },
    meta: { failure: "The address was not saved" },
  });
}
