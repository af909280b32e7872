import { canonicalJson } from "@sayso/protocol";
import type { Scope } from "../suggest/scope.ts";
import type { Sandbox } from "../types.ts";
import { makeRoom, sum, type Tally } from "./tally.ts";

/** One kind of routine call, and what a mandate needs to let it through. */
export interface Habit {
  /** Habits of one topic that differ only in their first test, or in their tool, become one rule of that name. */
  topic: string;
  scope?: Scope;
  sandbox?: Sandbox;
  tally: Tally;
}

const MOST_HABITS = 2000;

/** Counts habits that need the same thing as one. */
export class HabitTable {
  readonly #habits = new Map<string, Habit>();

  add(habit: Habit): void {
    const key = canonicalJson(habit.scope ?? habit.sandbox);
    const known = this.#habits.get(key);
    if (known) known.tally = sum(known.tally, habit.tally);
    else {
      makeRoom(this.#habits, MOST_HABITS, ({ tally }) => tally.calls);
      this.#habits.set(key, habit);
    }
  }

  habits(): Habit[] {
    return [...this.#habits.values()];
  }
}
