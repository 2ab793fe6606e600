import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { navigate } from "wouter/use-browser-location";

import { api, body } from "./client";
import { queryClient, setSession, SIGNED_OUT } from "./queryClient";
import type { Config, Session, Units } from "./types";

export interface Credentials {
  email: string;
  password: string;
}

export const configQuery = queryOptions({
  queryKey: ["config"],
  queryFn: () => body(api.GET("/api/config/")) as Promise<Config>,
  staleTime: Infinity,
});

async function fetchSession() {
  const session = await body(api.GET("/api/session/"));
  const known = queryClient.getQueryData<Session>(["session"]);
  if (known && known.user?.email !== session.user?.email) setSession(session); // changed in another tab
  return session;
}

export function useSession() {
  return useQuery({ queryKey: ["session"], queryFn: fetchSession, staleTime: 10_000 });
}

export const useUserUnits = () => useSession().data?.user?.units ?? "metric";

export function useChooseUnits() {
  return useMutation({
    mutationFn: (units: Units) => body(api.PUT("/api/preferences/", { body: { units } })),
    onSuccess: (session) => queryClient.setQueryData(["session"], session),
    meta: { failure: "The units were not changed" },
  });
}

export function useSignIn() {
  return useMutation({
    mutationFn: (credentials: Credentials) => body(api.POST("/api/session/", { body: credentials })),
    onSuccess: setSession,
  });
}

/** The ways in that take a link's token. */
export function useEnterBy(path: "/api/setup/" | "/api/join/" | "/api/password/reset/", token: string) {
  return useMutation({
    mutationFn: (credentials: Credentials) => body(api.POST(path, { body: { ...credentials, token } })),
    onSuccess(session) {
      setSession(session);
      navigate("/", { replace: true });
    },
  });
}

export function useSignOut() {
  return useMutation({
    mutationFn: () => api.DELETE("/api/session/"),
    onSuccess: () => setSession(SIGNED_OUT),
    meta: { failure: "You are still signed in" },
  });
}
