import { type TextTest, wildcard } from "../match/wildcard.ts";
import { languageOf } from "../schema/language.ts";
import type { Language, Mandate, Rule, Action as ToolAction } from "../types.ts";
import { type ActionTest, conditionTest } from "./conditions.ts";
import { memo } from "./memo.ts";
import { Shortlist } from "./shortlist.ts";
import type { Action, Subject } from "./subject.ts";
import { all, type Truth, UNKNOWN } from "./truth.ts";

/** The agent chooses the names, so what is remembered about them is bounded. */
const MOST_SHORTLISTS = 512;

const endOf = (expiresAt?: string): number => (expiresAt ? Date.parse(expiresAt) : Number.POSITIVE_INFINITY);

export class CompiledRule {
  readonly rule: Rule;
  readonly endsAt: number;
  readonly #tests: ActionTest[] = [];
  #names: { servers: TextTest[]; tools: TextTest[] } | undefined;

  readonly #language: Language;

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

export class CompiledMandate {
  readonly mandate: Mandate;
  readonly language: Language;
  readonly endsAt: number;
  readonly safeVariables: ReadonlySet<string>;
  readonly #byTool = new Map<string, CompiledRule[]>();
  readonly #byPattern: CompiledRule[] = [];
  readonly #shortlists = new Map<string, Shortlist>();

  constructor(mandate: Mandate) {
    this.mandate = mandate;
    this.language = languageOf(mandate);
    this.endsAt = endOf(mandate.expiresAt);
    this.safeVariables = new Set(mandate.safeVariables);
    for (const rule of mandate.rules) {
      const compiled = new CompiledRule(rule, this.language);
      const tools = [rule.tool ?? []].flat();
      if (rule.action || tools.some((tool) => tool.includes("*"))) this.#byPattern.push(compiled);
      else for (const tool of new Set(tools)) memo(this.#byTool, tool, () => []).push(compiled);
    }
  }

  /** The rules that name this server and tool, or what the tool does. */
  shortlist(server: string, tool: string, action?: ToolAction): Shortlist {
    if (this.#shortlists.size > MOST_SHORTLISTS) this.#shortlists.clear();
    return memo(this.#shortlists, `${action}${server.length}:${server}${tool}`, () => {
      const rules = [...(this.#byTool.get(tool) ?? []), ...this.#byPattern];
      return new Shortlist(
        rules.filter((rule) => rule.names(server, tool, action)),
        this.language,
      );
    });
  }

  shortlistFor({ call, tool }: Subject): Shortlist {
    return this.shortlist(call.server, call.tool, tool?.action);
  }
}

/** Takes a mandate that `readMandate` or `tidyMandate` has checked. */
export function compileMandate(mandate: Mandate): CompiledMandate {
  return new CompiledMandate(mandate);
}
