import type { Topic } from "@sayso/protocol/api";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";

/** A costly query rests this many times as long as it worked. */
const REST_FACTOR = 10;
const LONGEST_REST_MS = 60_000;

/** Keeps a query without a topic of its own fresh, where fetching it at every change would cost too much. */
export function useRestedRefresh(topic: Topic, query: { isFetching: boolean; refetch(): unknown }): void {
  const { isFetching, refetch } = query;
  const changedAt = useQuery({ queryKey: [topic, "changed at"], queryFn: () => performance.now() }).data ?? 0;
  const last = useRef({ startedAt: 0, restsUntil: 0 });

  useEffect(() => {
    if (!isFetching) return;
    const startedAt = performance.now();
    return () => {
      const now = performance.now();
      last.current = { startedAt, restsUntil: now + Math.min(REST_FACTOR * (now - startedAt), LONGEST_REST_MS) };
    };
  }, [isFetching]);

  useEffect(() => {
    if (isFetching || changedAt <= last.current.startedAt) return;
    const timer = setTimeout(() => refetch(), last.current.restsUntil - performance.now());
    return () => clearTimeout(timer);
  }, [isFetching, changedAt, refetch]);
}
