import { type Call, LIMITS } from "@sayso/protocol";
import { type CompiledMandate, CompiledRule, compileMandate } from "../evaluate/compile.ts";
import { evaluate } from "../evaluate/evaluate.ts";
import { hasExpired } from "../explain/time.ts";
import { tidyMandate } from "../schema/tidy.ts";
import type { Mandate, Rule, Verdict } from "../types.ts";
import { type ArgumentChoice, chooseArguments, type Ties, tiedConditions } from "./argument-scope.ts";
import { type Obstacle, obstacle, type Scope } from "./scope.ts";
import { SHELL_ARGUMENT, shellLineOf, shellPlans } from "./shell-scope.ts";

/** Where an agent's mandate stands. */
export interface Standing {
  now: number;
  revoked?: boolean;
}

export interface Scoped {
  scopes: Scope[];
  choices: ArgumentChoice[];
}

const NO_MANDATE: Mandate = { name: "Mandate", rules: [] };

const probeId = (at: number): string => `(drafted ${at})`;

/** Finds the narrowest useful rules for calls that one mandate holds. */
export class Drafter {
  readonly mandate: Mandate;
  readonly #compiled: CompiledMandate;
  readonly #standing: Standing;

  constructor(mandate: Mandate | null, standing: Standing) {
    this.mandate = mandate ?? NO_MANDATE;
    this.#compiled = compileMandate(this.mandate);
    this.#standing = standing;
  }

  verdictOn(call: Call): Verdict {
    return evaluate(this.#compiled, call, this.#standing);
  }

  /** Whatever this returns has been tried: with these scopes added, the mandate allows the call. */
  scope(call: Call, ties: Ties = new Map()): Scoped | Obstacle {
    const verdict = this.verdictOn(call);
    const barred = this.#obstacleTo(call, verdict);
    if (barred) return barred;
    const line = shellLineOf(call);
    const choices = chooseArguments(call, ties, line === undefined ? undefined : SHELL_ARGUMENT);
    if ("reason" in choices) return choices;
    const others = tiedConditions(choices);
    const { safeVariables } = this.mandate;
    const capped = line === undefined ? this.#cappedRule(call) : undefined;
    const plans =
      line === undefined
        ? [[{ server: call.server, tool: call.tool, when: others, ...(capped && { limit: capped.limit }) }]]
        : shellPlans(call, line, { held: verdict.marks, others, safeVariables });
    if ("reason" in plans) return plans;
    let doubted: string[] = [];
    for (const scopes of plans) {
      const tried = this.#try(scopes, call);
      if (tried?.decision === "allow") return { scopes, choices };
      if (capped && tried?.rules.includes(probeId(0))) return limitInTheWay([capped.id]);
      doubted = tried?.rules ?? doubted;
    }
    return doubted.length > 0 ? ruleInTheWay(doubted) : obstacle("No narrow rule would allow this call.");
  }

  #obstacleTo(call: Call, verdict: Verdict): Obstacle | undefined {
    const { now, revoked } = this.#standing;
    if (revoked) return obstacle("The mandate was revoked, and signing a rule would bring all of it back.");
    if (hasExpired(this.mandate, now)) return obstacle("The mandate has expired. Renew it first.");
    if (verdict.decision === "allow") {
      const limited = this.mandate.rules.filter(({ id, limit }) => limit && verdict.rules.includes(id));
      return limited.length > 0
        ? limitInTheWay(limited.map(({ id }) => id))
        : obstacle("The mandate allows this call already.");
    }
    if (verdict.rules.length > 0) {
      const isLimit = this.mandate.rules.some(({ id, effect }) => effect === "allow" && verdict.rules.includes(id));
      return (isLimit ? limitInTheWay : ruleInTheWay)(verdict.rules);
    }
    if (`${call.server}${call.tool}`.includes("*"))
      return obstacle("This tool's name has a *, which a rule would read as any characters.");
    const isFull = this.mandate.rules.length + 2 > LIMITS.rulesPerMandate;
    return isFull ? obstacle(`The mandate is at the limit of ${LIMITS.rulesPerMandate} rules.`) : undefined;
  }

  /** A rule that limits this tool. Without the same limit, a rule for a larger amount would be a way round it. */
  #cappedRule({ server, tool }: Call): Rule | undefined {
    const inForce = this.mandate.rules.filter((rule) => rule.limit && !hasExpired(rule, this.#standing.now));
    return inForce.find((rule) => new CompiledRule(rule, 2).names(server, tool));
  }

  #try(scopes: Scope[], call: Call): Verdict | undefined {
    let added: Rule[];
    try {
      added = tidyMandate({
        ...NO_MANDATE,
        rules: scopes.map((scope, at) => ({ ...scope, id: probeId(at), effect: "allow" })),
      }).rules;
    } catch {
      return undefined;
    }
    return evaluate(
      compileMandate({ ...this.mandate, rules: [...this.mandate.rules, ...added] }),
      call,
      this.#standing,
    );
  }
}

function ruleInTheWay(ruleIds: string[]): Obstacle {
  return obstacle(
    "An ask or deny rule applies to this call, or may apply, and an allow rule never overrides one.",
    ruleIds,
  );
}

function limitInTheWay(ruleIds: string[]): Obstacle {
  return obstacle("A rule's limit holds this call, and no other rule can lift a limit.", ruleIds);
}
