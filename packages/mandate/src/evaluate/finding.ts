import type { Effect, Rule } from "../types.ts";
import type { Action } from "./subject.ts";

/** What the rules say about one action. */
export interface Finding {
  action: Action;
  decision: Effect;
  matched: Record<Effect, Rule[]>;
  /** Deny and hold rules that may match. */
  doubts: Rule[];
  /** Whether an allow rule may match. */
  nearlyAllowed: boolean;
}
