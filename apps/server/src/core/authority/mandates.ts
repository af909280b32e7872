import { SaysoError } from "@sayso/protocol";
import type { MandateRow } from "../../stores/mandates.ts";
import type { Core } from "../core.ts";
import { voidApprovals } from "../requests/votes.ts";
import { agentChanged } from "./agents.ts";

/** From within a write job. Its deny rules stay in force. */
export function revokeMandate(core: Core, by: string, agentId: string): MandateRow {
  const mandate = core.stores.mandates.current(agentId);
  if (!mandate) throw new SaysoError("not_found", "This agent has no mandate.");
  if (mandate.revokedAt !== null) return mandate;
  const now = core.clock();
  core.stores.mandates.markRevoked(mandate, now);
  core.log.append({ type: "mandate_revoked", by, agentId, mandate: mandate.hash }, now);
  agentChanged(core, agentId);
  voidApprovals(core, "revoked", now, agentId);
  return { ...mandate, revokedAt: now };
}
