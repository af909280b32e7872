import type { Call } from "@sayso/protocol";
import { freeRuleId } from "../diff/names.ts";
import { joinSandboxes } from "../diff/sandboxes.ts";
import { type CompiledMandate, compileMandate } from "../evaluate/compile.ts";
import { evaluate } from "../evaluate/evaluate.ts";
import { memo } from "../evaluate/memo.ts";
import { groupOf, joinScopes } from "../suggest/join-scopes.ts";
import { ruleOf, type Standing, slugOf } from "../suggest/scope.ts";
import type { Mandate, Rule, Sandbox } from "../types.ts";
import type { Habit } from "./habit.ts";
import { sum, type Tally } from "./tally.ts";

const MOST_LESSONS = 12;
const MOST_HABITS_IN_ONE = 30;

/** What to add to a mandate for one kind of routine work: a rule, or more room in the sandbox. */
export interface Lesson extends Tally {
  rules: Rule[];
  sandbox?: Sandbox;
}

/** Habits joined into a few rules, which can still be struck out by what people refused. */
export class Lessons {
  /** The calls that lost their rule to a refusal. */
  struckOut = 0;
  readonly #base: Mandate;
  readonly #standing: Standing;
  #groups: Habit[][];
  #compiled: CompiledMandate | undefined;

  constructor(base: Mandate, habits: Habit[], standing: Standing) {
    const groups = new Map<string, Habit[]>();
    for (const habit of [...habits].sort((a, b) => b.tally.calls - a.tally.calls)) {
      const group = memo(groups, habit.topic + (habit.scope ? groupOf(habit.scope) : ""), () => []);
      if (group.length < MOST_HABITS_IN_ONE) group.push(habit);
    }
    const callsOf = (group: Habit[]): number => group.reduce((total, { tally }) => total + tally.calls, 0);
    this.#groups = [...groups.values()].sort((a, b) => callsOf(b) - callsOf(a)).slice(0, MOST_LESSONS);
    this.#base = base;
    this.#standing = standing;
  }

  /** Busiest first. */
  list(): Lesson[] {
    return this.#lessonsOf(this.#groups);
  }

  /** Takes out the habits whose rules would allow this call. */
  keepOut(call: Call): void {
    this.#compiled ??= this.#compile(this.list());
    if (evaluate(this.#compiled, call, this.#standing).decision !== "allow") return;
    // A call can need several habits of one rule, and then none of them alone is to blame.
    const single = this.#groups.flat().map((habit) => [habit]);
    const blamed = new Set(this.#allowing(single, call) ?? this.#allowing(this.#groups, call));
    if (blamed.size === 0) return;
    for (const { tally } of blamed) this.struckOut += tally.calls;
    this.#groups = this.#groups
      .map((group) => group.filter((habit) => !blamed.has(habit)))
      .filter(({ length }) => length);
    this.#compiled = undefined;
    this.keepOut(call);
  }

  #allowing(groups: Habit[][], call: Call): Habit[] | undefined {
    const lessons = this.#lessonsOf(groups);
    const { decision, rules } = evaluate(this.#compile(lessons), call, this.#standing);
    if (decision !== "allow" || evaluate(this.#compile([]), call, this.#standing).decision === "allow")
      return undefined;
    return groups.filter((_, at) => lessons[at]?.rules.some(({ id }) => rules.includes(id))).flat();
  }

  #compile(lessons: Lesson[]): CompiledMandate {
    return compileMandate(withLessons(this.#base, lessons));
  }

  #lessonsOf(groups: Habit[][]): Lesson[] {
    const taken = [...this.#base.rules];
    return groups.map((group) => {
      const tally = group.map((habit) => habit.tally).reduce(sum);
      const about = { ...tally, example: group[0]?.tally.example ?? "" };
      const scope = joinScopes(group.flatMap((habit) => habit.scope ?? []));
      if (!scope) return { ...about, rules: [], sandbox: joinSandboxes(...group.map(({ sandbox }) => sandbox)) };
      const rule = ruleOf(scope, freeRuleId(`learned-${slugOf(group[0]?.topic ?? "")}`, taken));
      taken.push(rule);
      return { ...about, rules: [rule] };
    });
  }
}

export function withLessons(base: Mandate, lessons: Pick<Lesson, "rules" | "sandbox">[]): Mandate {
  const sandbox = joinSandboxes(base.sandbox, ...lessons.map((lesson) => lesson.sandbox));
  return {
    ...base,
    ...(sandbox && { sandbox }),
    rules: [...base.rules, ...lessons.flatMap(({ rules }) => rules)],
  };
}
