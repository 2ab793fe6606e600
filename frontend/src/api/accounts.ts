import { keepPreviousData, useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";

import { api, at, body } from "./client";
import { offsetPaging, resultsOf } from "./paging";
import { queryClient } from "./queryClient";

/** A write after which one query is fetched again. With no `failure`, its form shows the error. */
function useWrite<Input, Output>(stale: string, mutationFn: (input: Input) => Promise<Output>, failure?: string) {
  const onSuccess = () => queryClient.invalidateQueries({ queryKey: [stale] });
  return useMutation({ mutationFn, onSuccess, meta: { failure } });
}

export const useMailLink = (path: "/api/password/forgot/" | "/api/join/link/") =>
  useMutation({ mutationFn: (email: string) => api.POST(path, { body: { email } }) });

export const useLeave = () =>
  useMutation({
    mutationFn: (current: string) => api.POST("/api/leave/", { body: { current } }),
    onSuccess: () => location.assign("/"),
  });

export const useChangePassword = () =>
  useWrite("session", (passwords: { current: string; password: string }) =>
    api.POST("/api/password/", { body: passwords }),
  );

export const useTokens = () => useQuery({ queryKey: ["tokens"], queryFn: () => body(api.GET("/api/tokens/")) });

export const useCreateToken = () =>
  useWrite("tokens", (name: string) => body(api.POST("/api/tokens/", { body: { name } })));

export const useRevokeToken = () =>
  useWrite("tokens", (id: number) => api.DELETE("/api/tokens/{id}/", at(id)), "The token was not revoked");

export function usePeople(search: string) {
  const query = useInfiniteQuery({
    queryKey: ["people", search],
    queryFn: ({ pageParam: offset }) => body(api.GET("/api/people/", { params: { query: { search, offset } } })),
    placeholderData: keepPreviousData,
    ...offsetPaging,
  });
  return { query, people: resultsOf(query.data) };
}

export const useSetStanding = (id: number) =>
  useWrite(
    "people",
    (standing: { is_active?: boolean; is_admin?: boolean }) =>
      api.PATCH("/api/people/{id}/", { ...at(id), body: standing }),
    "The account was not changed",
  );

export const useDeleteAccount = () =>
  useWrite("people", (id: number) => api.DELETE("/api/people/{id}/", at(id)), "The account was not deleted");

export const useResetLink = () =>
  useWrite("people", (id: number) => body(api.POST("/api/people/{id}/reset/", at(id))), "No link was made");

export const useInvitations = () =>
  useQuery({ queryKey: ["invitations"], queryFn: () => body(api.GET("/api/invitations/")) });

export const useInvite = () =>
  useWrite("invitations", (invitation: { email: string; is_admin: boolean }) =>
    body(api.POST("/api/invitations/", { body: invitation })),
  );

export const useWithdraw = () =>
  useWrite("invitations", (id: number) => api.DELETE("/api/invitations/{id}/", at(id)), "It was not withdrawn");

export const useSetSignUp = () =>
  useWrite(
    "session",
    (is_sign_up_open: boolean) => api.PUT("/api/sign-up/", { body: { is_sign_up_open } }),
    "Sign-up was not changed",
  );
