import type { OutcomeReport } from "@sayso/protocol";
import { agentOf, type Caller } from "../agents/authenticate.ts";
import type { Service } from "../service.ts";
import { admit } from "./admission.ts";
import { findDecision, setOutcome } from "./store.ts";

/** About the most that one outcome takes in memory. */
const OUTCOME_BYTES = 256;

/** The first word on an allowed call stands. Any other report is skipped, so a client may safely send one twice. */
export async function recordOutcomes(service: Service, caller: Caller, { outcomes }: OutcomeReport): Promise<void> {
  const { db, log, events } = service;
  const release = admit(service, caller.id, outcomes.length * OUTCOME_BYTES);
  await service.writer
    .write(() => {
      const { id: agentId } = agentOf(service, caller);
      const now = service.clock();
      for (const { nonce, outcome } of outcomes) {
        const decided = findDecision(db, agentId, nonce);
        if (decided?.verdict !== "allow" || decided.outcome !== null) continue;
        setOutcome(db, decided.index, outcome);
        log.append({ type: "outcome", agentId, decision: decided.index, outcome }, now);
        if (decided.requestId !== null) events.changed("requests");
      }
    }, caller.id)
    .finally(release);
}
