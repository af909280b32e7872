import type { Scope } from "../suggest/scope.ts";
import type { Sandbox } from "../types.ts";
import type { Tally } from "./tally.ts";

/** One kind of routine call, and what a mandate needs to let it through. */
export interface Habit {
  /** Habits of one topic that differ only in their first test, or in their tool, become one rule of that name. */
  topic: string;
  scope?: Scope;
  sandbox?: Sandbox;
  tally: Tally;
}
