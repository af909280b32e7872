import type { Call } from "@sayso/protocol";
import { charge, type Use } from "../limits/charge.ts";
import type { Ledger } from "../limits/ledger.ts";
import type { Effect, Mark, Rule, Verdict } from "../types.ts";
import { actionsOf } from "./actions.ts";
import type { CompiledMandate } from "./compile.ts";
import { memo } from "./memo.ts";
import { type Lapse, limitReason, reasonFor } from "./reasons.ts";
import type { Action } from "./subject.ts";
import { UNKNOWN } from "./truth.ts";

/** Changes whenever the same mandate and call could get another verdict. */
export const EVALUATOR_VERSION = 1;

const MOST_MARKS = 100;

export interface Moment {
  now: number;
  revoked?: boolean;
  /** Without one, nothing counts as used. */
  ledger?: Ledger;
}

/** What the rules say about one action. */
export interface Finding {
  action: Action;
  decision: Effect;
  matched: Record<Effect, Rule[]>;
  /** Deny and hold rules that may match. */
  doubts: Rule[];
  /** Whether an allow rule may match. */
  nearlyAllowed: boolean;
}

export function evaluate(compiled: CompiledMandate | null, call: Call, at: Moment): Verdict {
  if (!compiled) return verdict("hold", [], "This agent has no mandate, so every call is held.");
  try {
    return decide(compiled, call, at);
  } catch {
    // Any rule might have matched, so ask for as many people as any rule does.
    const { rules, default: fallback = "hold" } = compiled.mandate;
    const failed = verdict(fallback, [], "The call could not be judged against the mandate.");
    return fallback === "hold" ? { ...failed, approvals: quorum(rules) } : failed;
  }
}

function decide(compiled: CompiledMandate, call: Call, at: Moment): Verdict {
  const lapse: Lapse = at.revoked ? "revoked" : at.now < compiled.endsAt ? undefined : "expired";
  const findings = actionsOf(compiled, call).map((action) => judge(compiled, action, at.now, lapse));
  for (const decision of ["deny", "hold"] as const) {
    const causes = findings.filter((finding) => finding.decision === decision);
    if (causes.length === 0) continue;
    const matched = distinct(causes.flatMap((cause) => cause.matched[decision]));
    const doubts = decision === "hold" ? distinct(causes.flatMap((cause) => cause.doubts)) : [];
    const rules = matched.length > 0 ? matched : distinct(causes.flatMap(decisiveDoubts));
    return {
      ...verdict(decision, rules, reasonFor(decision, rules, causes, lapse)),
      approvals: quorum([...matched, ...doubts]),
      marks: marksOf(causes),
    };
  }
  return chargeLimits(findings, at);
}

function judge(compiled: CompiledMandate, action: Action, now: number, lapse: Lapse): Finding {
  const { server, tool } = action.subject.call;
  const matched: Finding["matched"] = { allow: [], hold: [], deny: [] };
  const doubts: Rule[] = [];
  let nearlyAllowed = false;
  for (const candidate of compiled.shortlist(server, tool).candidates(action)) {
    const { rule, endsAt } = candidate;
    if (now >= endsAt || (lapse && rule.effect === "allow")) continue;
    const truth = candidate.test(action);
    if (truth === true) matched[rule.effect].push(rule);
    else if (truth === UNKNOWN && rule.effect === "allow") nearlyAllowed = true;
    else if (truth === UNKNOWN) doubts.push(rule);
  }
  let decision: Effect = compiled.mandate.default ?? "hold";
  if (matched.deny.length > 0) decision = "deny";
  else if (matched.hold.length > 0) decision = "hold";
  else if (matched.allow.length > 0) decision = doubts.length > 0 ? "hold" : "allow";
  return { action, decision, matched, doubts, nearlyAllowed };
}

/** Doubts are the cause only where they overturned an allow. */
function decisiveDoubts({ matched, doubts }: Finding): Rule[] {
  return matched.allow.length > 0 ? doubts : [];
}

function chargeLimits(findings: Finding[], { now, ledger }: Moment): Verdict {
  const byRule = new Map<Rule, Finding[]>();
  for (const finding of findings) for (const rule of finding.matched.allow) memo(byRule, rule, () => []).push(finding);
  const rules = [...byRule.keys()];
  const allowed = verdict("allow", rules, reasonFor("allow", rules, findings, undefined));
  for (const [rule, covered] of byRule) {
    const use = useOf(rule, covered);
    const charges = use ? charge(use, now, ledger) : [];
    if (typeof charges === "string")
      return { ...verdict("hold", [rule], limitReason(rule, charges)), marks: marksOf(covered) };
    allowed.charges.push(...charges);
  }
  return allowed;
}

function useOf({ id, limit, when }: Rule, covered: Finding[]): Use | undefined {
  if (!limit) return undefined;
  // A rule about commands counts each one, or `deploy; deploy` would pass for a single call.
  let times = 1;
  if (when?.some(({ shell }) => shell)) {
    times = covered.some(({ action }) => action.source?.repeats) ? Number.POSITIVE_INFINITY : covered.length;
  }
  const amounts = limit.sum && covered[0]?.action.subject.values(limit.sum.arg);
  return { ruleId: id, limit, times, amounts: amounts ?? [] };
}

function marksOf(findings: Finding[]): Mark[] {
  const marks = new Map<string, Mark>();
  for (const { action } of findings) {
    if (!action.source?.markable || marks.size === MOST_MARKS) continue;
    const { arg, start, end } = action.source;
    if (end > start) marks.set(`${start}-${end}-${arg}`, { arg, start, end });
  }
  return [...marks.values()].sort((a, b) => a.start - b.start);
}

function verdict(decision: Effect, rules: Rule[], reason: string): Verdict {
  return { decision, rules: rules.map(({ id }) => id).sort(), reason, approvals: 1, marks: [], charges: [] };
}

function quorum(rules: Rule[]): number {
  return Math.max(1, ...rules.map(({ approvals = 1 }) => approvals));
}

function distinct(rules: Rule[]): Rule[] {
  return [...new Set(rules)];
}
