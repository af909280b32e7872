import { applyLimits, evaluate, type Matching, type Verdict } from "@sayso/mandate";
import type { Call } from "@sayso/protocol";
import { LRUCache } from "lru-cache";
import { type AgentState, agentState } from "../access/agent-state.ts";
import { ledgerOf } from "../access/ledgers.ts";
import { compiledMandate } from "../compiled-mandates.ts";
import { type Core, perService } from "../core.ts";
import { MATCH_RULES, type MatchInput, matchQuickly } from "./matching.ts";

/** A call as its canonical text, and the SHA-256 of that. */
export interface CallText {
  text: string;
  hash: string;
}

/** With no mandate, what the call says makes no difference. */
const NO_CALL: Call = { server: "", tool: "", arguments: {} };

/** What other threads have worked out lately, by agent and call. */
const slowMatches = perService(
  () => new LRUCache<string, Omit<MatchInput, "call"> & { matching: Matching }>({ max: 1000 }),
);

/** Thrown in place of a verdict that another thread is working out. */
class VerdictNotReady {
  readonly ready: Promise<void>;

  constructor(ready: Promise<void>) {
    this.ready = ready;
    // A spoiled batch or a failed commit leaves nobody to wait for it.
    ready.catch(() => {});
  }
}

const AGENT_CHANGED = new Error("The agent changed before its call was matched.");

/** The run, if the mandate has a rule for it. No other run can change a verdict, so no other is logged. */
export function runWithRules({ mandate }: AgentState, run: string | undefined): string | undefined {
  return run && mandate?.compiled.mandate.rules.some((rule) => rule.run === run) ? run : undefined;
}

/** What the agent's mandate says of a call now. Use it inside `withVerdicts`, and before writing anything. */
export function verdictOn(core: Core, agent: AgentState, { text, hash }: CallText, now: number, run?: string): Verdict {
  if (!agent.mandate) return evaluate(null, NO_CALL, { now });
  const { document: mandate, revokedAt } = agent.mandate;
  const input = { mandate, call: text, revoked: revokedAt !== null, now, run: runWithRules(agent, run) };
  const known = slowMatches(core).get(agent.id + hash);
  const matching = known && matchesAlike(known, input) ? known.matching : matchQuickly(input);
  if (!matching) throw new VerdictNotReady(matchOnThread(core, agent, hash, input));
  return applyLimits(matching, { now, ledger: ledgerOf(core, agent, now) });
}

/** Does nothing if the agent changes while this waits its turn, so that a freeze ends a flood at once. */
async function matchOnThread(core: Core, agent: AgentState, hash: string, input: MatchInput): Promise<void> {
  const { call: _, ...grounds } = input;
  try {
    const matching = await core.threads.run(agent.id, MATCH_RULES, input, () => {
      if (agentState(core, agent.id) !== agent) throw AGENT_CHANGED;
    });
    slowMatches(core).set(agent.id + hash, { ...grounds, matching });
  } catch (error) {
    if (error !== AGENT_CHANGED) throw error;
  }
}

/** Makes the attempt again, from the top, each time that it had to stop for a verdict. */
export async function withVerdicts<Result>(attempt: () => Result | Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof VerdictNotReady)) throw error;
      await error.ready;
    }
  }
}

/** The same mandate, with nothing in it ending between the two moments. */
function matchesAlike(earlier: Omit<MatchInput, "call">, { mandate, revoked, now, run }: MatchInput): boolean {
  if (earlier.mandate !== mandate || earlier.revoked !== revoked || earlier.run !== run) return false;
  const signed = compiledMandate(mandate).mandate;
  const ends = [signed, ...signed.rules].flatMap(({ expiresAt }) => (expiresAt ? [Date.parse(expiresAt)] : []));
  return ends.every((end) => end <= earlier.now === end <= now);
}
