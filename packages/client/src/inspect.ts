import type { Mandate } from "@sayso/mandate";
import type { AgentStatus } from "@sayso/protocol";
import { verifyCheckpoint } from "@sayso/verify/log";
import { type GateResources, openResources } from "./asking/resources.ts";
import { followRestore } from "./asking/restores.ts";
import { requireNoOlder } from "./authorise/mandate-checks.ts";
import { requireContinuation } from "./authorise/receipt-checks.ts";
import type { Settings } from "./settings.ts";

export interface Inspection {
  status: AgentStatus;
  /** The service's clock less this machine's. */
  clockOffsetMs: number;
  /** Traced to a passkey under the key's fingerprint. */
  mandate: Mandate | undefined;
}

async function checkedMandate(resources: GateResources, hash: string | null): Promise<Mandate | undefined> {
  const { service, signatures, memory } = resources;
  const known = memory.history.current();
  const mandate = await signatures.mandate(hash, known);
  const checkpoint = await verifyCheckpoint(await service.checkpoint(), await signatures.logKey());
  const from = known.head?.size ?? 0;
  const proof = from > 0 && from <= checkpoint.size ? await service.consistency(from, checkpoint.size) : [];
  try {
    requireContinuation(known.head, checkpoint, proof);
    requireNoOlder(known.mandate, mandate);
  } catch (error) {
    if (await followRestore(resources, known)) return checkedMandate(resources, hash);
    throw error;
  }
  return mandate?.compiled.mandate;
}

/** Makes a call's checks without making a call, so that no decision is logged. Throws what would block one. */
export async function inspectAgent(settings: Settings): Promise<Inspection> {
  const resources = openResources(settings, "poll");
  const { service, signatures } = resources;
  try {
    signatures.rootIn(await service.trust());
    const asked = Date.now();
    const status = await service.agent();
    const clockOffsetMs = Date.parse(status.time) - (asked + Date.now()) / 2;
    return { status, clockOffsetMs, mandate: await checkedMandate(resources, status.mandate?.hash ?? null) };
  } finally {
    service.close();
  }
}
