import { notifications } from "@mantine/notifications";
import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";

import { ApiError, isOutage, isRefusal, OUTAGE_RETRY_MS } from "./client";
import type { Session } from "./types";

declare module "@tanstack/react-query" {
  interface Register {
    /** `failure` titles a notification; a mutation without one shows its error itself. */
    mutationMeta: { failure?: string };
  }
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({
    onError(error, _variables, _result, { meta }) {
      noticeSignOut(error);
      if (meta?.failure) notifications.show({ color: "red", title: meta.failure, message: error.message });
    },
  }),
  // "always", since the server is usually on this computer, and works without a network.
  defaultOptions: {
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 2 && !isRefusal(error),
      refetchInterval: ({ state }) => isOutage(state.error) && 2 * OUTAGE_RETRY_MS,
    },
    mutations: { networkMode: "always" },
  },
});

/** Lets a fetch under way finish first. Cancelling it at each file of a batch would leave the list empty. */
export async function refreshLists() {
  const lists = { queryKey: ["projects", "list"] };
  if (queryClient.isFetching(lists)) await queryClient.invalidateQueries(lists, { cancelRefetch: false });
  await queryClient.invalidateQueries(lists, { cancelRefetch: false });
}

/** Each drops something that one user must not leave to the next. */
export const forgetters = [() => queryClient.removeQueries({ predicate: (query) => query.queryKey[0] !== "session" })];

export function setSession(session: Partial<Session>) {
  for (const forget of forgetters) forget();
  queryClient.setQueryData<Session>(["session"], (known) => known && { ...known, ...session });
}

export const SIGNED_OUT = { user: null };

function noticeSignOut(error: Error) {
  if (error instanceof ApiError && error.status === 401) setSession(SIGNED_OUT);
}
