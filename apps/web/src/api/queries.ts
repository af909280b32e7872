import { decidesFor, type Trust } from "@sayso/protocol";
import type { Agent, Page, Person, Topic } from "@sayso/protocol/api";
import {
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { refresh, showChange } from "./client.ts";
import { api, withQuery } from "./http.ts";

/** `GET path`, kept fresh by its live topic (`null` for none). A `null` path fetches nothing. */
export function useApi<Data>(
  topic: Topic | null,
  path: string | null,
  { seconds, ...options }: Omit<UseQueryOptions<Data>, "queryKey" | "queryFn"> & { seconds?: number } = {},
): UseQueryResult<Data> {
  return useQuery({
    queryKey: [topic, path],
    queryFn: ({ signal }) => api.get<Data>(path as string, signal, seconds),
    enabled: path !== null,
    ...options,
  });
}

/** A `{items, next}` list. `data` is the items of every page so far; `fetchNextPage` adds one. */
export function usePages<Item>(topic: Topic | null, path: string, seconds?: number): UseInfiniteQueryResult<Item[]> {
  return useInfiniteQuery({
    queryKey: [topic, path, "pages"],
    queryFn: ({ pageParam, signal }) => api.get<Page<Item>>(withQuery(path, { cursor: pageParam }), signal, seconds),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
    // Structural sharing would drop an argument named __proto__, and a kept page could show text erased since.
    structuralSharing: false,
    gcTime: 0,
  });
}

/** Something that changes the service. Whether it works or fails, what is on screen is then fetched again. */
export function useAction<Result, Input = void>(
  run: (input: Input) => Promise<Result>,
  onDone?: (result: Result, input: Input) => void,
): UseMutationResult<Result, Error, Input> {
  return useMutation({
    mutationFn: run,
    onSuccess: async (result, input) => {
      await showChange();
      onDone?.(result, input);
    },
    onError: () => void refresh(),
  });
}

/** Every agent that this person may see, revoked ones included. */
export function useAgents(): UseQueryResult<Agent[]> {
  return useQuery({
    queryKey: ["agents", "all"],
    queryFn: async ({ signal }) => (await api.get<Page<Agent>>("/v1/agents", signal)).items,
  });
}

export function useTrust(): UseQueryResult<Trust> {
  return useApi<Trust>("people", "/v1/trust");
}

/** The people who can approve this agent's calls. */
export function useDeciders(agentId: string): Person[] | undefined {
  return useApi<Page<Person>>("people", "/v1/people").data?.items.filter(({ grant }) => decidesFor(grant, agentId));
}
