import type { Json, JsonNumber } from "@sayso/protocol";

export type Effect = "allow" | "deny" | "hold";

/** The `arg` that selects every path a call names. */
export const EVERY_PATH = "$paths";

export interface Mandate {
  name: string;
  expiresAt?: string;
  /** For a call that no rule matches; `hold` when absent. */
  default?: "hold" | "deny";
  /** How long a request stays open, and how long a denial answers identical retries: `"24h"`, `"10m"`. */
  requests?: { openFor?: string; coolFor?: string };
  /** Variables that a shell command may set without becoming unknown: `CI` to any value, `PAGER=cat` to that one. */
  safeVariables?: string[];
  rules: Rule[];
}

export interface Rule {
  id: string;
  effect: Effect;
  /** The author's words, repeated in the reason of a hold or denial. */
  description?: string;
  server?: string | string[];
  tool: string | string[];
  when?: Condition[];
  expiresAt?: string;
  /** Hold rules only. */
  approvals?: number;
  /** Allow rules only. */
  limit?: Limit;
}

/** `arg` and one test; `min` and `max` count as one. */
export interface Condition {
  arg: string;
  equals?: Json;
  oneOf?: Json[];
  min?: JsonNumber;
  max?: JsonNumber;
  within?: string[];
  glob?: string[];
  host?: string[];
  matches?: string;
  shell?: string[];
}

export interface Limit {
  per: string;
  calls?: number;
  sum?: { arg: string; max: JsonNumber };
}

/** The part of a string argument that caused a hold or denial, in UTF-16 offsets. */
export interface Mark {
  arg: string;
  start: number;
  end: number;
}

export interface Charge {
  ruleId: string;
  /** Decimal text, where the limit has a sum. */
  amount: string | null;
}

export interface Verdict {
  decision: Effect;
  rules: string[];
  /** A sentence for people. It never holds an argument's value. */
  reason: string;
  /** Distinct people needed if held, else 1. */
  approvals: number;
  marks: Mark[];
  /** On allow only. A rule appears once for each command of a shell line that it allowed. */
  charges: Charge[];
}
