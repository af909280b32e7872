import { isoTime, randomId } from "@sayso/protocol";
import type { NotificationEvent } from "@sayso/protocol/api";
import type { NotificationService } from "./service.ts";

/** From within the job that records the rollback. It goes to admins' devices and to every channel. */
export function queueRollback({ stores, clock, config }: NotificationService): void {
  const now = clock();
  const data = { url: `${config.publicUrl}/` };
  const event: NotificationEvent = { v: 1, type: "log.rolled_back", timestamp: isoTime(now), data };
  for (const { id: destinationId, grant } of stores.destinations.listeners()) {
    if (grant && grant.role !== "admin") continue;
    stores.outbox.insert({ id: randomId("msg"), destinationId, agentId: "", event, sealedAt: now, dueAt: 0 });
  }
}
