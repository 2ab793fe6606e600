import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";

import { api, body } from "./client";
import { setSession, SIGNED_OUT } from "./queryClient";

export interface Credentials {
  email: string;
  password: string;
}

export const configQuery = queryOptions({
  queryKey: ["config"],
  queryFn: () => body(api.GET("/api/config/")),
  staleTime: Infinity,
});

export function useSession() {
  return useQuery({ queryKey: ["session"], queryFn: () => body(api.GET("/api/session/")), staleTime: 10_000 });
}

export function useSignIn() {
  return useMutation({
    mutationFn: (credentials: Credentials) => body(api.POST("/api/session/", { body: credentials })),
    onSuccess: setSession,
  });
}

export function useSetUp(token: string) {
  return useMutation({
    mutationFn: (credentials: Credentials) => body(api.POST("/api/setup/", { body: { ...credentials, token } })),
    onSuccess: setSession,
  });
}

export function useSignOut() {
  return useMutation({
    mutationFn: () => api.DELETE("/api/session/"),
    onSuccess: () => setSession(SIGNED_OUT),
    meta: { failure: "You are still signed in" },
  });
}
