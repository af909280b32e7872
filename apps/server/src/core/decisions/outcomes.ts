import type { OutcomeReport } from "@sayso/protocol";
import { agentOf, type Caller } from "../access/agent-keys.ts";
import type { Core } from "../core.ts";
import { unansweredCalls } from "./admission.ts";

/** About the most that one outcome takes in memory. */
const OUTCOME_BYTES = 256;

/** The first word on an allowed call stands. Any other report is skipped, so a client may safely send one twice. */
export async function recordOutcomes(core: Core, caller: Caller, { outcomes }: OutcomeReport): Promise<void> {
  const { stores, log, events } = core;
  const { release } = unansweredCalls(core).take(caller.id, outcomes.length * OUTCOME_BYTES);
  await core.writer
    .write(() => {
      const { id: agentId } = agentOf(core, caller);
      const now = core.clock();
      for (const { nonce, outcome } of outcomes) {
        const decided = stores.decisions.findByNonce(agentId, nonce);
        if (decided?.verdict !== "allow" || decided.outcome !== null) continue;
        stores.decisions.setOutcome(decided.index, outcome);
        log.append({ type: "outcome", agentId, decision: decided.index, outcome }, now);
        if (decided.requestId !== null) events.changed("requests");
      }
    }, caller.id)
    .finally(release);
}
