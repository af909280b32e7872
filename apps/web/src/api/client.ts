import type { Topic } from "@sayso/protocol/api";
import { MutationCache, type Query, QueryCache, QueryClient } from "@tanstack/react-query";
import { ApiError } from "./http.ts";

export const SESSION_KEY = ["session"];

function noticeSignOut(error: Error): void {
  if (error instanceof ApiError && error.code === "sign_in_required")
    queryClient.invalidateQueries({ queryKey: SESSION_KEY });
}

/** A query whose key starts with a live topic is fetched again whenever the service says that the topic changed. */
export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    // A service on this machine or its network is there even when the browser believes that it is offline.
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 2 && error instanceof ApiError && error.code === "unreachable",
    },
    mutations: { networkMode: "always" },
  },
});

export const TOPICS: Topic[] = ["requests", "agents", "people", "log"];

/** Drops what is kept for other screens, since whoever was signed in before may have seen more. */
export function forgetUnshown(): void {
  queryClient.removeQueries({ predicate: (query) => query.getObserversCount() === 0 });
}

/** Fetches again what is shown of these topics, or of all of them. */
export async function refresh(topics: Topic[] = TOPICS): Promise<void> {
  // The session carries the person's role and the freeze on all agents.
  const session = topics.includes("people") || topics.includes("agents") ? SESSION_KEY : [];
  const keys: unknown[] = [...topics, ...session];
  const predicate = ({ queryKey }: Query): boolean => keys.includes(queryKey[0]);
  // A first fetch is joined and not begun again, though it may have read before the change. So one more follows it.
  const firstFetches = queryClient
    .getQueryCache()
    .findAll({ predicate, fetchStatus: "fetching" })
    .filter(({ state }) => state.data === undefined);
  await queryClient.invalidateQueries({ predicate });
  await queryClient.invalidateQueries({ predicate: (query) => firstFetches.includes(query) && !query.state.error });
}

const CATCH_UP_MS = 2000;

/** After a change: waits until the screen shows it, but never keeps the change's own answer from the person for long. */
export function showChange(): Promise<unknown> {
  return Promise.race([refresh(), new Promise((resolve) => setTimeout(resolve, CATCH_UP_MS))]);
}
