import type { Call } from "@sayso/protocol";
import { compileMandate } from "../evaluate/compile.ts";
import { evaluate } from "../evaluate/evaluate.ts";
import { tidyMandate } from "../schema/tidy.ts";
import type { Condition, Mandate, Rule } from "../types.ts";

/** How far a drafted rule reaches beyond the call that it was drafted for. */
export const WIDTHS = ["exact", "similar", "wide"] as const;
export type Width = (typeof WIDTHS)[number];

/** Where an agent's mandate stands. */
export interface Standing {
  now: number;
  revoked?: boolean;
  run?: string;
}

/** Which calls a drafted rule covers. */
export interface Scope extends Pick<Rule, "server" | "tool" | "action" | "outside" | "limit"> {
  when: Condition[];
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

export function ruleOf({ when, ...subject }: Scope, id: string): Rule {
  return { id, effect: "allow", ...subject, ...(when.length > 0 && { when }) };
}

export function slugOf(name: string): string {
  return (name.toLowerCase().match(/[a-z\d]+/g) ?? ["call"]).join("-").slice(0, 40);
}

/** Whether this scope is valid as it stands and allows the call, with nothing else to help it. */
export function allows(scope: Scope, call: Call): boolean {
  try {
    const mandate = tidyMandate({ name: "Probe", rules: [ruleOf(scope, "probe")] });
    return evaluate(compileMandate(mandate), call, { now: 0 }).decision === "allow";
  } catch {
    return false;
  }
}

export function isValid(scope: Scope, { language }: Mandate): boolean {
  try {
    return Boolean(tidyMandate({ ...(language && { language }), name: "Probe", rules: [ruleOf(scope, "probe")] }));
  } catch {
    return false;
  }
}
