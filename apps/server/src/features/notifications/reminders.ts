import { isoTime } from "@sayso/protocol";
import type { NotificationEvent } from "@sayso/protocol/api";
import type { AgentSummary } from "../../stores/agents.ts";
import { queueForAdmins } from "./admin-news.ts";
import type { NotificationService } from "./service.ts";

const HOUR = 3_600_000;
const WEEK = 7 * 24 * HOUR;

/** How long before a mandate's end admins hear of it, nearest first. */
const LEADS_MS = [HOUR, 24 * HOUR, WEEK];

interface Expiring {
  agent: { id: string; name: string };
  /** The log index of its statement. */
  index: number;
  version: number;
  expiresAt: number;
  leadMs: number;
}

/** The agent's mandate, if it is in force and ends within a week. */
function expiringOf({ id, name, revokedAt, mandate }: AgentSummary, now: number): Expiring | undefined {
  if (revokedAt !== null || !mandate?.expiresAt || mandate.revokedAt !== null) return undefined;
  const expiresAt = Date.parse(mandate.expiresAt);
  const leadMs = LEADS_MS.find((lead) => expiresAt > now && expiresAt - now <= lead);
  return leadMs
    ? { agent: { id, name }, index: mandate.index, version: mandate.version, expiresAt, leadMs }
    : undefined;
}

/** From within a write job. The agents that share a signature share one reminder. */
export function queueReminders(service: NotificationService): void {
  const { stores, clock, publicUrl } = service;
  const now = clock();
  const byStatement = new Map<number, Expiring & { agentCount: number }>();
  for (const expiring of stores.agents.summaries().flatMap((agent) => expiringOf(agent, now) ?? [])) {
    const first = byStatement.get(expiring.index) ?? { ...expiring, agentCount: 0 };
    byStatement.set(expiring.index, { ...first, agentCount: first.agentCount + 1 });
  }
  for (const { agent, version, expiresAt, leadMs, agentCount } of byStatement.values()) {
    const { signedAt = now, label = null } = stores.mandates.current(agent.id) ?? {};
    // Whoever has just signed a short mandate knows when it ends.
    if (expiresAt - signedAt < 2 * leadMs || !stores.outbox.markReminded({ agentId: agent.id, version, leadMs }))
      continue;
    const url = `${publicUrl}/agents/${agent.id}/mandate${label ? `?label=${encodeURIComponent(label)}` : ""}`;
    const data = { agent, agentCount, url, version, expiresAt: isoTime(expiresAt) };
    const event: NotificationEvent = { v: 1, type: "mandate.expiring", timestamp: isoTime(now), data };
    queueForAdmins(service, event, agent.id);
  }
}

export function isCurrentMandate({ stores, clock }: NotificationService, agentId: string, version: number): boolean {
  return stores.agents.summaries(agentId).some((agent) => expiringOf(agent, clock())?.version === version);
}
