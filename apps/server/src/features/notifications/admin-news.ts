// News that goes to admins' devices and to every channel. Each is queued from within the job that causes it.
import { isoTime, randomId } from "@sayso/protocol";
import type { NotificationEvent } from "@sayso/protocol/api";
import { actorNamed } from "../../core/access/actors.ts";
import { proposalUrl } from "../../core/authority/proposals.ts";
import type { ProposalRow } from "../../stores/proposals.ts";
import type { NotificationService } from "./service.ts";

export function queueForAdmins({ stores, clock }: NotificationService, event: NotificationEvent, agentId = ""): void {
  for (const { id: destinationId, grant } of stores.destinations.listeners()) {
    if (grant && grant.role !== "admin") continue;
    stores.outbox.insert({ id: randomId("msg"), destinationId, agentId, event, sealedAt: clock(), dueAt: 0 });
  }
}

export function queueRollback(service: NotificationService): void {
  const data = { url: `${service.publicUrl}/` };
  queueForAdmins(service, { v: 1, type: "log.rolled_back", timestamp: isoTime(service.clock()), data });
}

export function queueProposal(service: NotificationService, { id, name, bases, proposedBy }: ProposalRow): void {
  const data = {
    url: proposalUrl(service, id),
    name,
    agentCount: bases.length,
    proposedBy: actorNamed(service, proposedBy),
  };
  queueForAdmins(service, { v: 1, type: "mandate.proposed", timestamp: isoTime(service.clock()), data });
}
