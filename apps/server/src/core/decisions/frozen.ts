import { LIMITS, SaysoError } from "@sayso/protocol";
import type { RequestRow } from "../../stores/requests.ts";
import type { AgentState } from "../access/agent-state.ts";
import type { Core } from "../core.ts";
import { type Asking, type Recorded, recordDecision } from "./record.ts";

const REASON = "This agent is frozen. Nothing runs until it is unfrozen.";

/** A change to the agent or a restart starts the count again. */
const denialsLogged = new WeakMap<AgentState, number>();

/**
 * A frozen agent may be out of control, so it must cost next to nothing. Its call is neither evaluated nor kept, and
 * an erasure says so, which lets every release replay the log. After many calls they are no longer even logged.
 */
export function denyFrozen(core: Core, asking: Asking, awaited: RequestRow | undefined): Recorded {
  const { agent, call, nonce, now } = asking;
  const logged = denialsLogged.get(agent) ?? 0;
  if (awaited) core.stores.requests.deleteAttempt(agent.id, nonce);
  else if (logged >= LIMITS.frozenCallsLogged) throw new SaysoError("frozen", REASON);
  denialsLogged.set(agent, logged + 1);
  const recorded = recordDecision(core, asking, [], { verdict: "deny", cause: "frozen", reason: REASON });
  core.log.append({ type: "erasure", by: null, scope: { callHash: call.hash } }, now);
  return recorded;
}
