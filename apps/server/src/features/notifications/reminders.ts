import { isoTime } from "@sayso/protocol";
import type { NotificationEvent } from "@sayso/protocol/api";
import { queueForAdmins } from "./admin-news.ts";
import type { NotificationService } from "./service.ts";

const HOUR = 3_600_000;
const WEEK = 7 * 24 * HOUR;

/** How long before a mandate's end admins hear of it, nearest first. */
const LEADS_MS = [HOUR, 24 * HOUR, WEEK];

/** From within a write job. */
export function queueReminders(service: NotificationService): void {
  const { stores, clock, config } = service;
  const now = clock();
  for (const { agentId, agentName, version, signedAt, expiresAt } of stores.outbox.expiringMandates(now, now + WEEK)) {
    const leadMs = LEADS_MS.find((lead) => expiresAt - now <= lead);
    // Whoever has just signed a short mandate knows when it ends.
    if (!leadMs || expiresAt - signedAt < 2 * leadMs || !stores.outbox.markReminded({ agentId, version, leadMs }))
      continue;
    const event: NotificationEvent = {
      v: 1,
      type: "mandate.expiring",
      timestamp: isoTime(now),
      data: {
        agent: { id: agentId, name: agentName },
        url: `${config.publicUrl}/agents/${agentId}/mandate`,
        version,
        expiresAt: isoTime(expiresAt),
      },
    };
    queueForAdmins(service, event, agentId);
  }
}

export function isCurrentMandate({ stores, clock }: NotificationService, agentId: string, version: number): boolean {
  const now = clock();
  return stores.outbox
    .expiringMandates(now, now + WEEK)
    .some((mandate) => mandate.agentId === agentId && mandate.version === version);
}
