import { languageOf } from "../schema/language.ts";
import type { Language, Mandate, Action as ToolAction } from "../types.ts";
import { CompiledRule, endOf } from "./compiled-rule.ts";
import { memo } from "./memo.ts";
import { Shortlist } from "./shortlist.ts";
import type { Subject } from "./subject.ts";

/** The agent chooses the names, so what is remembered about them is bounded. */
const MOST_SHORTLISTS = 512;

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
