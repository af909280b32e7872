import { type TextTest, wildcard } from "../match/wildcard.ts";
import type { Language, Rule, Action as ToolAction } from "../types.ts";
import { conditionTest } from "./conditions.ts";
import type { ActionTest } from "./stance.ts";
import type { Action } from "./subject.ts";
import { all, type Truth, UNKNOWN } from "./truth.ts";

export const endOf = (expiresAt?: string): number => (expiresAt ? Date.parse(expiresAt) : Number.POSITIVE_INFINITY);

export class CompiledRule {
  readonly rule: Rule;
  readonly endsAt: number;
  readonly #tests: ActionTest[] = [];
  readonly #language: Language;
  #names: { servers: TextTest[]; tools: TextTest[] } | undefined;

  constructor(rule: Rule, language: Language) {
    this.#language = language;
    this.rule = rule;
    this.endsAt = endOf(rule.expiresAt);
  }

  names(server: string, tool: string, action?: ToolAction): boolean {
    if (this.rule.action) return action !== undefined && [this.rule.action].flat().includes(action);
    this.#names ??= {
      servers: [this.rule.server ?? "*"].flat().map(wildcard),
      tools: [this.rule.tool ?? []].flat().map(wildcard),
    };
    return this.#names.tools.some((test) => test(tool)) && this.#names.servers.some((test) => test(server));
  }

  /** A condition is compiled when it is first reached. */
  test(action: Action): Truth {
    const { when = [], effect, contained, outside } = this.rule;
    const stance = { allowing: effect === "allow", trustsSandbox: !!(contained || outside), language: this.#language };
    let index = -1;
    return all(when, (condition) => {
      index++;
      if (!action.subject.budget.spend(32)) return UNKNOWN;
      this.#tests[index] ??= conditionTest(condition, stance);
      return (this.#tests[index] as ActionTest)(action);
    });
  }
}
