import { LIMITS, SaysoError } from "@sayso/protocol";
import { type Core, perService } from "../core.ts";

const loads = perService(() => new Map<string, { calls: number; length: number }>());

/** Bounds the memory that one agent's unanswered calls can take. Returns the release. */
export function admit(core: Core, agentId: string, length: number): () => void {
  const load = loads(core).get(agentId) ?? { calls: 0, length: 0 };
  loads(core).set(agentId, load);
  if (load.calls >= LIMITS.callsInFlight || load.length + length > LIMITS.bytesInFlight) {
    throw new SaysoError(
      "rate_limited",
      `This agent is at the limit of ${LIMITS.callsInFlight} unanswered calls, or ${LIMITS.bytesInFlight / 2 ** 20} MiB of them.`,
    );
  }
  load.calls++;
  load.length += length;
  return () => {
    load.calls--;
    load.length -= length;
  };
}
