import { foldersOf } from "../paths/tests.ts";
import type { Language } from "../types.ts";
import type { CompiledRule } from "./compiled-rule.ts";
import { isAboutCommands, isAboutPaths } from "./conditions.ts";
import { type KeyKind, keysOf, lookups } from "./keys.ts";
import { memo } from "./memo.ts";
import type { Action } from "./subject.ts";

const STRICTEST_FIRST = ["deny", "hold", "allow"];
/** Up to here, trying every rule is quicker than building an index. */
const FEW_RULES = 32;

interface Index {
  kind: KeyKind;
  arg: string;
  rules: CompiledRule[];
  byKey: Map<string, CompiledRule[]>;
}

/** The rules for one server and tool. */
export class Shortlist {
  /** In an order of their own, so that the written order cannot matter even when the budget runs out. */
  readonly rules: CompiledRule[];
  /** The arguments that some rule reads as a shell line. */
  readonly shellArgs: string[];
  /** The arguments that some rule reads as paths. */
  readonly pathArgs: string[];
  readonly #unindexed: CompiledRule[] = [];
  readonly #indexes = new Map<string, Index>();
  #folders: string[] | undefined;

  constructor(rules: CompiledRule[], language: Language) {
    const rank = ({ rule }: CompiledRule): number => STRICTEST_FIRST.indexOf(rule.effect);
    this.rules = rules.sort((a, b) => rank(a) - rank(b) || (a.rule.id < b.rule.id ? -1 : 1));
    const conditions = rules.flatMap(({ rule }) => rule.when ?? []);
    this.shellArgs = [...new Set(conditions.filter(isAboutCommands).map(({ arg }) => arg))].sort();
    this.pathArgs = [
      ...new Set(conditions.filter((condition) => isAboutPaths(condition, language)).map(({ arg }) => arg)),
    ];
    if (rules.length > FEW_RULES) for (const rule of this.rules) this.#add(rule);
  }

  #add(compiled: CompiledRule): void {
    const { when = [], effect } = compiled.rule;
    for (const condition of when) {
      const { kind, keys } = keysOf(condition, effect === "allow");
      if (keys.some((choices) => choices.length === 0)) continue;
      const { arg } = condition;
      const index = memo(this.#indexes, `${kind} ${arg}`, (): Index => ({ kind, arg, rules: [], byKey: new Map() }));
      index.rules.push(compiled);
      for (const choices of keys) {
        const lists = choices.map((key) => memo(index.byKey, key, () => []));
        const shortest = lists.reduce((a, b) => (a.length < b.length ? a : b));
        if (shortest.at(-1) !== compiled) shortest.push(compiled);
      }
      return;
    }
    this.#unindexed.push(compiled);
  }

  /** The folders that the rules name, as written. */
  get folders(): string[] {
    this.#folders ??= this.rules.flatMap(({ rule }) =>
      (rule.when ?? []).flatMap((condition) => foldersOf(condition, rule.effect === "allow")),
    );
    return this.#folders;
  }

  /** Leaves out only rules that cannot change the decision, so that a long mandate costs about as much as a short one. */
  candidates(action: Action): Iterable<CompiledRule> {
    if (this.#indexes.size === 0) return this.rules;
    const found = new Set(this.#unindexed);
    for (const { kind, arg, rules, byKey } of this.#indexes.values()) {
      const lists = lookups(kind, arg, action)?.map((key) => byKey.get(key) ?? []) ?? [rules];
      for (const list of lists) for (const rule of list) found.add(rule);
    }
    return found;
  }
}
