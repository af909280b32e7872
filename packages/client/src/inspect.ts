import type { Mandate } from "@sayso/mandate";
import type { AgentStatus } from "@sayso/protocol";
import { verifyCheckpoint } from "@sayso/verify/log";
import { acceptRestore, checkLogContinues, checkNoOlderMandate } from "./checks/continuity.ts";
import type { SignedMandate } from "./checks/signed.ts";
import { assembleParts, type Parts } from "./parts.ts";
import type { Settings } from "./settings.ts";

export interface Inspection {
  status: AgentStatus;
  /** The service's clock less this machine's. */
  clockOffsetMs: number;
  /** Traced to a passkey under the key's fingerprint. */
  mandate: Mandate | undefined;
}

async function checkHistory(parts: Parts, mandate: SignedMandate | undefined): Promise<void> {
  const { service, signed, memory } = parts;
  const seen = memory.history.current();
  const checkpoint = await verifyCheckpoint(await service.checkpoint(), await signed.logKey());
  const from = seen.head?.size ?? 0;
  const proof = from > 0 && from <= checkpoint.size ? await service.consistency(from, checkpoint.size) : [];
  try {
    checkLogContinues(seen, checkpoint, proof);
    checkNoOlderMandate(seen, mandate ?? null);
  } catch (error) {
    if (!(await acceptRestore(parts, seen))) throw error;
    await checkHistory(parts, mandate);
  }
}

/** Makes a call's checks without making a call, so that nothing is logged. Throws what would block one. */
export async function inspectAgent(settings: Settings): Promise<Inspection> {
  const parts = assembleParts(settings, "poll");
  const { service, signed } = parts;
  try {
    signed.rootIn(await service.trust());
    const asked = Date.now();
    const status = await service.agent();
    const clockOffsetMs = Date.parse(status.time) - (asked + Date.now()) / 2;
    const mandate = status.mandate ? await signed.mandate(status.mandate.hash) : undefined;
    await checkHistory(parts, mandate);
    return { status, clockOffsetMs, mandate: mandate?.compiled.mandate };
  } finally {
    service.close();
  }
}
