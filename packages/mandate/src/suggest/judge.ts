import { BUILTIN_SERVER, type Call, LIMITS } from "@sayso/protocol";
import { isGrave } from "../effects/index.ts";
import { type CompiledMandate, compileMandate } from "../evaluate/compile.ts";
import { CompiledRule } from "../evaluate/compiled-rule.ts";
import { findingsOn } from "../evaluate/evaluate.ts";
import type { Finding } from "../evaluate/finding.ts";
import { hasExpired } from "../explain/time.ts";
import type { Mandate, Rule } from "../types.ts";
import { soundsGrave } from "./argument-roles.ts";
import { wordsOf } from "./command-patterns.ts";
import { isBareInterpreter } from "./command-stem.ts";
import { leavesSandbox } from "./part-scope.ts";
import { isGravePart, lineArgumentOf, rulesInTheWay } from "./parts.ts";
import { type Obstacle, obstacle, type Standing } from "./scope.ts";

export function ruleInTheWay(ruleIds: string[]): Obstacle {
  return obstacle(
    "An ask or deny rule applies to this call, or may apply, and an allow rule never overrides one.",
    ruleIds,
  );
}

export function limitInTheWay(ruleIds: string[]): Obstacle {
  return obstacle("A rule's limit holds this call, and no other rule can lift a limit.", ruleIds);
}

/** Finds the parts of a call that one mandate stops, and what keeps a rule from allowing each. */
export class Judge {
  readonly mandate: Mandate;
  readonly standing: Standing;
  readonly #compiled: CompiledMandate;
  /** The same with a rule that has every line taken apart, for a tool that no table knows. */
  readonly #splitting: CompiledMandate;

  constructor(mandate: Mandate, standing: Standing) {
    const when = [{ arg: "command", shell: ["true"] }];
    const ended: Rule = { id: "", effect: "allow", tool: "*", when, expiresAt: "1970-01-01T00:00:00Z" };
    this.mandate = mandate;
    this.standing = standing;
    this.#compiled = compileMandate(mandate);
    this.#splitting = compileMandate({ ...mandate, rules: [...mandate.rules, ended] });
  }

  /** None if the call cannot be judged. */
  findingsOn(call: Call): Finding[] {
    const isOtherShell = call.server !== BUILTIN_SERVER && lineArgumentOf(call) !== undefined;
    try {
      return findingsOn(isOtherShell ? this.#splitting : this.#compiled, call, this.standing);
    } catch {
      return [];
    }
  }

  /** Language 1 does not know what commands do, so the line is read again for that. */
  isGrave(call: Call, findings: Finding[]): boolean {
    const arg = lineArgumentOf(call);
    if (call.server !== BUILTIN_SERVER && soundsGrave(call.tool)) return true;
    if (arg === undefined) return false;
    if (this.#compiled.language > 1) return findings.some(({ action }) => isGravePart(action));
    const context = { ...call.context, client: undefined };
    return isGrave({
      server: BUILTIN_SERVER,
      tool: "Bash",
      arguments: { command: call.arguments[arg] ?? "" },
      context,
    });
  }

  /** What keeps any rule from helping with this call. */
  obstacleTo(call: Call, findings: Finding[]): Obstacle | undefined {
    const { now, revoked } = this.standing;
    if (revoked) return obstacle("The mandate was revoked, and signing a rule would bring all of it back.");
    if (hasExpired(this.mandate, now)) return obstacle("The mandate has expired. Renew it first.");
    if (findings.length === 0) return obstacle("This call could not be judged.");
    if (findings.every(({ decision }) => decision === "allow")) {
      const limited = findings.flatMap(({ matched }) => matched.allow.flatMap(({ id, limit }) => (limit ? [id] : [])));
      return limited.length > 0
        ? limitInTheWay([...new Set(limited)])
        : obstacle("The mandate allows this call already.");
    }
    if (`${call.server}${call.tool}`.includes("*"))
      return obstacle("This tool's name has a *, which a rule would read as any characters.");
    if (call.tool === "PowerShell") return obstacle("Sayso cannot read PowerShell, so it drafts no rule for it.");
    const isFull = this.mandate.rules.length + 2 > LIMITS.rulesPerMandate;
    return isFull ? obstacle(`The mandate is at the limit of ${LIMITS.rulesPerMandate} rules.`) : undefined;
  }

  obstacleIn(finding: Finding): Obstacle | undefined {
    const { action, matched } = finding;
    const { command, effects } = action;
    const isUnknown = effects
      ? effects.unsure && !(action.excused && leavesSandbox(action))
      : command?.opaque || command?.words.some(({ known }) => !known);
    const ruleIds = rulesInTheWay(finding);
    if (matched.deny.length + matched.hold.length > 0) return ruleInTheWay(ruleIds);
    if (command && (!effects || effects.deeds.includes("run")) && isBareInterpreter(wordsOf(action)))
      return obstacle(
        "This command hands code to an interpreter or another program, and a rule for that could allow any code.",
      );
    if (isUnknown)
      return obstacle(
        "Part of this command is known only when it runs, or sets a variable, so no rule can safely allow it.",
      );
    return ruleIds.length > 0 ? ruleInTheWay(ruleIds) : undefined;
  }

  /** A rule that limits this tool. Without the same limit, a rule for a larger amount would be a way round it. */
  cappedRule({ server, tool }: Call): Rule | undefined {
    const inForce = this.mandate.rules.filter((rule) => rule.limit && !hasExpired(rule, this.standing.now));
    return inForce.find((rule) => new CompiledRule(rule, this.#compiled.language).names(server, tool));
  }
}
