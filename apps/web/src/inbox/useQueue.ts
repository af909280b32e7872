import { LIMITS } from "@sayso/protocol";
import type { HeldRequest, Page, RunSummary } from "@sayso/protocol/api";
import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { api, withQuery } from "../api/index.ts";

const STEP = 20;
const LARGEST_PAGE = 200;

/** How each followed request stands now, by its id. `null` is one that this person may no longer see. */
export type Standings = ReadonlyMap<string, HeldRequest | null>;

export interface QueueFilter {
  agentId?: string;
  runId?: string;
}

export interface Card {
  request: HeldRequest;
  /** The run under which it was placed. Another run that asks for the same call does not move it. */
  run: RunSummary | null;
}

export interface Queue {
  query: UseQueryResult<unknown>;
  standings: Standings | undefined;
  /** In the order in which they were first shown. */
  cards: Card[];
  showMore(): void;
  /** Shows as many as one approval can cover, and gives them. */
  showMany(): Promise<HeldRequest[]>;
  clearEnded(): void;
}

export function isPending({ state }: HeldRequest): boolean {
  return state === "pending";
}

async function fetchPending(count: number, filter: QueueFilter, signal?: AbortSignal): Promise<HeldRequest[]> {
  const requests: HeldRequest[] = [];
  let cursor: string | null = null;
  do {
    const limit = Math.min(LARGEST_PAGE, count - requests.length);
    const page: Page<HeldRequest> = await api.get(
      withQuery("/v1/requests", { state: "pending", ...filter, cursor, limit }),
      signal,
    );
    requests.push(...page.items);
    cursor = page.next;
  } while (cursor && requests.length < count);
  return requests;
}

async function fetchStandings(pending: HeldRequest[], ids: string[], signal: AbortSignal): Promise<Standings> {
  const standings = new Map<string, HeldRequest | null>(pending.map((request) => [request.id, request]));
  const others = [...new Set(ids)].filter((id) => !standings.has(id));
  while (others.length > 0) {
    const some = others.splice(0, LIMITS.requestsPerApproval);
    const path = withQuery("/v1/requests", { ids: some.join(), limit: some.length });
    const { items } = await api.get<Page<HeldRequest>>(path, signal);
    for (const id of some) standings.set(id, items.find((request) => request.id === id) ?? null);
  }
  return standings;
}

function without(requests: HeldRequest[], placed: Card[]): HeldRequest[] {
  const ids = new Set(placed.map(({ request }) => request.id));
  return requests.filter(({ id }) => !ids.has(id));
}

/** Each run's cards stand together, where its first one stood. Those of the run `continued` lead. */
function byRun(requests: HeldRequest[], continued?: Card): Card[] {
  const groups = new Map<string, Card[]>(continued?.run ? [[continued.run.id, []]] : []);
  for (const request of requests) {
    const key = request.run?.id ?? request.id;
    groups.set(key, [...(groups.get(key) ?? []), { request, run: request.run }]);
  }
  return [...groups.values()].flat();
}

function joined(placed: Card[], requests: HeldRequest[]): Card[] {
  return [...placed, ...byRun(without(requests, placed), placed.at(-1))];
}

function updated(card: Card, standings: Standings | undefined): Card[] {
  const request = standings?.get(card.request.id);
  if (!request) return request === null ? [] : [card];
  return [{ request, run: request.run?.id === card.run?.id ? request.run : card.run }];
}

/**
 * The cards of the inbox. A card keeps its place, and newcomers join at the end, so nothing moves under a finger.
 * Every card is followed for as long as it is shown, and so are the requests in `alsoFollowed`.
 */
export function useQueue(filter: QueueFilter, alsoFollowed: string[]): Queue {
  const [capacity, setCapacity] = useState(STEP);
  const [placed, setPlaced] = useState<Card[]>([]);
  const followed = useRef<string[]>([]);
  followed.current = [...placed.map(({ request }) => request.id), ...alsoFollowed];
  const query = useQuery({
    queryKey: ["requests", "pending", filter, capacity],
    async queryFn({ signal }) {
      const pending = await fetchPending(capacity, filter, signal);
      return { pending, standings: await fetchStandings(pending, followed.current, signal) };
    },
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
  });
  const { pending = [], standings } = query.data ?? {};

  const cards = placed.flatMap((card) => updated(card, standings));
  const open = cards.map(({ request }) => request).filter(isPending);
  const room = Math.max(0, capacity - open.length);
  const newcomers = without(pending, placed).slice(0, room);
  if (newcomers.length > 0) setPlaced(joined(cards, newcomers));

  const clearEnded = (): void => setPlaced(byRun(open));
  useEffect(() => {
    const tidyUnseen = (): void => void (document.hidden && clearEnded());
    document.addEventListener("visibilitychange", tidyUnseen);
    return () => document.removeEventListener("visibilitychange", tidyUnseen);
  });

  async function showMany(): Promise<HeldRequest[]> {
    const many = await fetchPending(LIMITS.requestsPerApproval, filter);
    setPlaced((before) => joined(before, many));
    setCapacity((before) => Math.max(before, many.length));
    return many;
  }

  return { query, standings, cards, showMore: () => setCapacity(capacity + STEP), showMany, clearEnded };
}
