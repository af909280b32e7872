import { type Call, canonicalJson, compareNumbers } from "@sayso/protocol";
import { type CompiledMandate, compileMandate } from "../evaluate/compile.ts";
import { evaluate } from "../evaluate/evaluate.ts";
import type { Mandate, Rule } from "../types.ts";
import { rulesFor } from "./draft-rule.ts";
import { Drafter, type Standing } from "./drafter.ts";
import type { Obstacle, Scope } from "./scope.ts";

const MOST_CANDIDATES = 12;
const MOST_SHOWN = 5;

interface Group {
  scopes: Scope[];
  questions: number;
  approvals: number;
}

export interface Suggestion {
  rules: Rule[];
  questions: number;
  approvals: number;
}

type CountedObstacle = Obstacle & { questions: number };

/** Calls that differ only in an amount share a rule. */
function keyOf(scopes: Scope[]): string {
  return canonicalJson(
    scopes.map((scope) => ({ ...scope, when: scope.when.map((test) => ({ ...test, max: undefined })) })),
  );
}

function raiseAmounts(scopes: Scope[], others: Scope[]): void {
  const theirs = others.flatMap(({ when }) => when);
  for (const [at, test] of scopes.flatMap(({ when }) => when).entries()) {
    const max = theirs[at]?.max;
    if (test.max !== undefined && max !== undefined && compareNumbers(max, test.max) > 0) test.max = max;
  }
}

/** Sorts past questions by the rule that would have answered them. */
export class QuestionPatterns {
  readonly #drafter: Drafter;
  readonly #standing: Standing;
  readonly #groups = new Map<string, Group>();
  readonly #obstacles = new Map<string, CountedObstacle>();

  constructor(mandate: Mandate | null, standing: Standing) {
    this.#drafter = new Drafter(mandate, standing);
    this.#standing = standing;
  }

  add(call: Call, approved: boolean): void {
    const scoped = this.#drafter.scope(call);
    if ("reason" in scoped) {
      const key = canonicalJson(scoped);
      this.#obstacles.set(key, { ...scoped, questions: (this.#obstacles.get(key)?.questions ?? 0) + 1 });
      return;
    }
    const key = keyOf(scoped.scopes);
    const group = this.#groups.get(key) ?? { scopes: scoped.scopes, questions: 0, approvals: 0 };
    this.#groups.set(key, group);
    // Once a person has approved any of them, only approved amounts set the ceiling.
    if (approved && group.approvals === 0) group.scopes = scoped.scopes;
    else if (approved || group.approvals === 0) raiseAmounts(group.scopes, scoped.scopes);
    group.questions++;
    if (approved) group.approvals++;
  }

  candidates(leastApprovals: number): Candidates {
    const groups = [...this.#groups.values()].filter(({ approvals }) => approvals >= leastApprovals);
    const busiest = groups.sort((a, b) => b.questions - a.questions).slice(0, MOST_CANDIDATES);
    return new Candidates(busiest, [...this.#obstacles.values()], this.#drafter, this.#standing);
  }
}

/** Suggestions that have yet to be checked against what people refused. */
export class Candidates {
  #left: { suggestion: Suggestion; amended: CompiledMandate }[];
  readonly #obstacles: CountedObstacle[];
  readonly #drafter: Drafter;
  readonly #standing: Standing;
  #dropped = 0;

  constructor(groups: Group[], obstacles: CountedObstacle[], drafter: Drafter, standing: Standing) {
    const { mandate } = drafter;
    this.#left = groups.map(({ scopes, ...counts }) => {
      const rules = rulesFor(scopes, mandate.rules);
      return {
        suggestion: { rules, ...counts },
        amended: compileMandate({ ...mandate, rules: [...mandate.rules, ...rules] }),
      };
    });
    this.#obstacles = obstacles;
    this.#drafter = drafter;
    this.#standing = standing;
  }

  dropThoseAllowing(refused: Call): void {
    if (this.#left.length === 0 || this.#drafter.verdictOn(refused).decision === "allow") return;
    this.#left = this.#left.filter(({ suggestion, amended }) => {
      const overrules = evaluate(amended, refused, this.#standing).decision === "allow";
      if (overrules) this.#dropped += suggestion.questions;
      return !overrules;
    });
  }

  result(): { items: Suggestion[]; obstacles: CountedObstacle[] } {
    const reason = "The rule for these would also allow a call that a person refused.";
    const obstacles = [
      ...this.#obstacles,
      ...(this.#dropped > 0 ? [{ reason, ruleIds: [], questions: this.#dropped }] : []),
    ];
    return {
      items: this.#left.slice(0, MOST_SHOWN).map(({ suggestion }) => suggestion),
      obstacles: obstacles.sort((a, b) => b.questions - a.questions).slice(0, MOST_SHOWN),
    };
  }
}
