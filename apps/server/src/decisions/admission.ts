import { LIMITS, SaysoError } from "@sayso/protocol";
import { perService, type Service } from "../service.ts";

const loads = perService(() => new Map<string, { calls: number; length: number }>());

/** Bounds the memory that one agent's unanswered calls can take. Returns the release. */
export function admit(service: Service, agentId: string, length: number): () => void {
  const load = loads(service).get(agentId) ?? { calls: 0, length: 0 };
  loads(service).set(agentId, load);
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
