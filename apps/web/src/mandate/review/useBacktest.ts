import type { Mandate } from "@sayso/mandate";
import { canonicalJson } from "@sayso/protocol";
import type { Backtest } from "@sayso/protocol/api";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { api, SLOW_ANSWER_SECONDS } from "../../api/index.ts";
import type { Mandated } from "../useMandated.ts";

/** The service's account of what a draft would have done, and of what signing it does now. */
export function useBacktest({ agent, version }: Mandated, mandate: Mandate): UseQueryResult<Backtest> {
  const backtest = useQuery({
    queryKey: ["backtest", agent.id, version, canonicalJson(mandate)],
    queryFn: ({ signal }) =>
      api.ask<Backtest>(`/v1/agents/${agent.id}/backtest`, { mandate }, signal, SLOW_ANSWER_SECONDS),
    refetchOnWindowFocus: false,
    refetchOnMount: false,
    gcTime: 0,
  });
  // What signing releases changes with the requests that wait.
  const refresh = useEffectEvent((_waiting: number) => backtest.data && backtest.refetch({ cancelRefetch: false }));
  useEffect(() => void refresh(agent.pendingRequests), [agent.pendingRequests]);
  return backtest;
}
