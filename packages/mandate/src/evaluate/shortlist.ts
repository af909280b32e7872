import { areasOf } from "../paths/tests.ts";
import type { CompiledRule } from "./compile.ts";
import type { Action } from "./subject.ts";

const STRICTEST_FIRST = ["deny", "hold", "allow"];

/** The rules for one server and tool. */
export class Shortlist {
  /** In an order of their own, so that the written order cannot matter even when the budget runs out. */
  readonly rules: CompiledRule[];
  /** The arguments that some rule reads as a shell line. */
  readonly shellArgs: string[];
  /** The arguments that some rule reads as paths. */
  readonly pathArgs: string[];
  #folders: string[] | undefined;

  constructor(rules: CompiledRule[]) {
    const rank = ({ rule }: CompiledRule): number => STRICTEST_FIRST.indexOf(rule.effect);
    this.rules = rules.sort((a, b) => rank(a) - rank(b) || (a.rule.id < b.rule.id ? -1 : 1));
    const conditions = rules.flatMap(({ rule }) => rule.when ?? []);
    this.shellArgs = [...new Set(conditions.filter(({ shell }) => shell).map(({ arg }) => arg))].sort();
    this.pathArgs = [...new Set(conditions.filter(({ within, glob }) => within ?? glob).map(({ arg }) => arg))];
  }

  /** The folders that the rules name, as written. */
  get folders(): string[] {
    this.#folders ??= this.rules
      .flatMap(({ rule }) => (rule.when ?? []).flatMap((condition) => areasOf(condition, rule.effect === "allow")))
      .flatMap(({ folder }) => folder ?? []);
    return this.#folders;
  }

  /** Leaves out only rules that are certain to be false. */
  candidates(_action: Action): CompiledRule[] {
    return this.rules;
  }
}
