import type { Call } from "@sayso/protocol";
import { compileMandate } from "../evaluate/compile.ts";
import { evaluate } from "../evaluate/evaluate.ts";
import { tidyMandate } from "../schema/tidy.ts";
import type { Condition, Limit, Rule } from "../types.ts";

/** Which calls a drafted rule covers. */
export interface Scope {
  server: string;
  tool: string;
  when: Condition[];
  limit?: Limit;
}

/** Why no rule is offered. */
export interface Obstacle {
  /** A sentence for people. It never holds an argument's value. */
  reason: string;
  /** The rules that stand in the way. */
  ruleIds: string[];
}

export function obstacle(reason: string, ruleIds: string[] = []): Obstacle {
  return { reason, ruleIds };
}

/** Whether these rules are valid as they stand and allow the call, with nothing else to help them. */
export function allows(rules: Omit<Rule, "id" | "effect">[], call: Call): boolean {
  try {
    const named = rules.map((rule, index) => ({ ...rule, id: String(index), effect: "allow" }));
    const mandate = tidyMandate({ name: "Probe", rules: named });
    return evaluate(compileMandate(mandate), call, { now: 0 }).decision === "allow";
  } catch {
    return false;
  }
}
