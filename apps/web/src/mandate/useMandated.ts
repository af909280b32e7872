import { type Mandate, readMandate } from "@sayso/mandate";
import type { AgentDetail, MandateVersion, Page } from "@sayso/protocol/api";
import { useMemo } from "react";
import { useApi } from "../api/index.ts";

/** An agent and the mandate that the next signature would replace. */
export interface Mandated {
  agent: AgentDetail;
  newest: MandateVersion | undefined;
  /** The newest version's number, or 0. */
  version: number;
  /** The newest version's content, in force or not. */
  latest: Mandate | null;
  /** What decides calls now: nothing after a recovery, and no allow rules once revoked. */
  inForce: Mandate | null;
  revoked: boolean;
}

export function useMandated(agentId: string): { data: Mandated | undefined; error: Error | null; refetch(): void } {
  const path = `/v1/agents/${encodeURIComponent(agentId)}`;
  const agent = useApi<AgentDetail>("agents", path);
  const versions = useApi<Page<MandateVersion>>("agents", `${path}/mandates?limit=1`);
  const newest = versions.data?.items[0];
  const latest = useMemo(() => (newest ? readMandate(newest.mandate) : null), [newest]);
  const revoked = Boolean(newest?.revokedAt);
  const isCurrent = Boolean(agent.data?.mandate);
  const inForce = useMemo(() => {
    if (!latest || !isCurrent) return null;
    return revoked ? { ...latest, rules: latest.rules.filter(({ effect }) => effect !== "allow") } : latest;
  }, [latest, isCurrent, revoked]);
  return {
    data: agent.data &&
      versions.data && { agent: agent.data, newest, version: newest?.version ?? 0, latest, inForce, revoked },
    error: agent.error ?? versions.error,
    refetch: () => void Promise.all([agent.refetch(), versions.refetch()]),
  };
}
