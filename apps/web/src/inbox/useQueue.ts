import type { HeldRequest, Page } from "@sayso/protocol/api";
import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useCallback, useEffect, useState } from "react";
import { api, withQuery } from "../api/index.ts";

const STEP = 20;
const LARGEST_PAGE = 200;

export interface Queue {
  query: UseQueryResult<unknown>;
  /** In the order in which they were first shown. `isListed` is false once the list of pending ones lacks it. */
  places: { request: HeldRequest; isListed: boolean }[];
  openCount: number;
  showMore(): void;
  noteClosed(id: string): void;
  clearClosed(): void;
}

async function fetchPending(count: number, agentId: string, signal: AbortSignal): Promise<HeldRequest[]> {
  const requests: HeldRequest[] = [];
  let cursor: string | null = null;
  do {
    const limit = Math.min(LARGEST_PAGE, count - requests.length);
    const page: Page<HeldRequest> = await api.get(
      withQuery("/v1/requests", { state: "pending", agentId, cursor, limit }),
      signal,
    );
    requests.push(...page.items);
    cursor = page.next;
  } while (cursor && requests.length < count);
  return requests;
}

/** The cards of the inbox. A card keeps its place, and newcomers join at the end, so nothing moves under a finger. */
export function useQueue(agentId: string): Queue {
  const [capacity, setCapacity] = useState(STEP);
  const [placed, setPlaced] = useState<HeldRequest[]>([]);
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const query = useQuery({
    queryKey: ["requests", "pending", agentId, capacity],
    queryFn: ({ signal }) => fetchPending(capacity, agentId, signal),
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
  });

  const listed = new Map(query.data?.map((request) => [request.id, request]));
  const placedIds = new Set(placed.map(({ id }) => id));
  const openCount = placed.filter(({ id }) => !closed.has(id)).length;
  const newcomers = [...listed.values()]
    .filter(({ id }) => !placedIds.has(id) && !closed.has(id))
    .slice(0, Math.max(0, capacity - openCount));
  if (newcomers.length > 0) setPlaced([...placed, ...newcomers]);

  const noteClosed = useCallback((id: string) => setClosed((before) => new Set(before).add(id)), []);
  const clearClosed = useCallback(() => setPlaced((before) => before.filter(({ id }) => !closed.has(id))), [closed]);
  useEffect(() => {
    const tidyUnseen = (): void => void (document.hidden && clearClosed());
    document.addEventListener("visibilitychange", tidyUnseen);
    return () => document.removeEventListener("visibilitychange", tidyUnseen);
  }, [clearClosed]);

  return {
    query,
    places: placed.map((first) => ({ request: listed.get(first.id) ?? first, isListed: listed.has(first.id) })),
    openCount,
    showMore: () => setCapacity(capacity + STEP),
    noteClosed,
    clearClosed,
  };
}
