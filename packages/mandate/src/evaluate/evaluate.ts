import type { Call } from "@sayso/protocol";
import { mayNeedOutside, quoteWords } from "../effects/effects.ts";
import { charge, type Use, useOfLimit } from "../limits/charge.ts";
import type { Ledger } from "../limits/ledger.ts";
import { meetsSandbox } from "../tools/index.ts";
import type { Charge, Effect, Mark, Rule, Verdict } from "../types.ts";
import { actionsOf } from "./actions.ts";
import { Budget } from "./budget.ts";
import type { CompiledMandate } from "./compile.ts";
import type { CompiledRule } from "./compiled-rule.ts";
import { isAboutCommands } from "./conditions.ts";
import type { Finding } from "./finding.ts";
import { memo } from "./memo.ts";
import { type Lapse, limitReason, reasonFor } from "./reasons.ts";
import type { Action } from "./subject.ts";
import { UNKNOWN } from "./truth.ts";

const MOST_MARKS = 100;

export interface Moment {
  now: number;
  revoked?: boolean;
  /** The run that the call belongs to. */
  run?: string;
  /** Without one, nothing counts as used. */
  ledger?: Ledger;
}

/** What the rules say about a call before any limit is counted. It is plain data, so it can pass between threads. */
export interface Matching {
  verdict: Verdict;
  /** What an allowed call asks of each limit, and what to mark if that limit holds it. */
  uses: { use: Use; marks: Mark[] }[];
}

export interface MatchOptions extends Omit<Moment, "ledger"> {
  /** Hears of each piece of work. If it throws, matching stops, and the caller must discard the result. */
  onWork?(work: number): void;
}

export function evaluate(compiled: CompiledMandate | null, call: Call, at: Moment): Verdict {
  const matching = matchRules(compiled, call, at);
  try {
    return applyLimits(matching, at);
  } catch {
    return unjudged(compiled as CompiledMandate);
  }
}

/** The part of a verdict that may take long. It depends on the time only through the ends of the mandate and its rules. */
export function matchRules(compiled: CompiledMandate | null, call: Call, at: MatchOptions): Matching {
  if (!compiled) return { verdict: verdict("hold", [], "This agent has no mandate, so every call is held."), uses: [] };
  try {
    return decide(compiled, call, at);
  } catch {
    return { verdict: unjudged(compiled), uses: [] };
  }
}

/** Any rule might have matched, so this asks for as many people as any rule does. */
function unjudged({ mandate: { rules, default: fallback = "hold" } }: CompiledMandate): Verdict {
  const failed = verdict(fallback, [], "The call could not be judged against the mandate.");
  return fallback === "hold" ? { ...failed, approvals: quorum(rules) } : failed;
}

export function applyLimits({ verdict: matched, uses }: Matching, { now, ledger }: Moment): Verdict {
  const { outside } = matched;
  const charged: Charge[] = [];
  for (const { use, marks } of uses) {
    const charges = charge(use, now, ledger);
    if (typeof charges === "string") {
      return {
        ...verdict("hold", [{ id: use.ruleId }], limitReason(use.ruleId, charges)),
        marks,
        ...(outside && { outside }),
      };
    }
    charged.push(...charges);
  }
  return { ...matched, charges: charged };
}

function lapseOf({ endsAt }: CompiledMandate, { now, revoked }: Moment): Lapse {
  return revoked ? "revoked" : now < endsAt ? undefined : "expired";
}

export function findingsOn(compiled: CompiledMandate, call: Call, at: MatchOptions): Finding[] {
  const actions = actionsOf(compiled, call, undefined, new Budget(at.onWork));
  return actions.map((action) => findingOn(compiled, action, at, lapseOf(compiled, at)));
}

function decide(compiled: CompiledMandate, call: Call, at: MatchOptions): Matching {
  const findings = findingsOn(compiled, call, at);
  const matching = weigh(findings, lapseOf(compiled, at));
  const isSandboxed =
    call.context?.sandbox && findings[0]?.action.subject.tool?.action === "shell" && meetsSandbox(call);
  if (isSandboxed) matching.verdict.outside = matching.verdict.decision === "deny" ? [] : outsideOf(findings);
  return matching;
}

function weigh(findings: Finding[], lapse: Lapse): Matching {
  for (const decision of ["deny", "hold"] as const) {
    const causes = findings.filter((finding) => finding.decision === decision);
    if (causes.length === 0) continue;
    const matched = distinct(causes.flatMap((cause) => cause.matched[decision]));
    const doubts = decision === "hold" ? distinct(causes.flatMap((cause) => cause.doubts)) : [];
    const rules = matched.length > 0 ? matched : distinct(causes.flatMap(decisiveDoubts));
    const stopped = verdict(decision, rules, reasonFor(decision, rules, causes, lapse));
    return { verdict: { ...stopped, approvals: quorum([...matched, ...doubts]), marks: marksOf(causes) }, uses: [] };
  }
  return allowed(findings);
}

function findingOn(compiled: CompiledMandate, action: Action, { now, run }: Moment, lapse: Lapse): Finding {
  const matched: Finding["matched"] = { allow: [], hold: [], deny: [] };
  const doubts: Rule[] = [];
  let nearlyAllowed = false;
  for (const [candidate, judged] of trials(compiled, action)) {
    const { rule, endsAt } = candidate;
    if (now >= endsAt || (lapse && rule.effect === "allow") || (rule.run && rule.run !== run)) continue;
    const truth = candidate.test(judged);
    if (truth === true) matched[rule.effect].push(rule);
    else if (truth === UNKNOWN && rule.effect === "allow") nearlyAllowed = true;
    else if (truth === UNKNOWN) doubts.push(rule);
  }
  // The sandbox excuses doubt about a word, but not work that was left undone: padding must not hide a command.
  const { budget, machine } = action.subject;
  if (action.excused && !budget.fellShort && !machine.overloaded) doubts.length = 0;
  let decision: Effect = compiled.mandate.default ?? "hold";
  if (matched.deny.length > 0) decision = "deny";
  else if (matched.hold.length > 0) decision = "hold";
  else if (matched.allow.length > 0) decision = doubts.length > 0 ? "hold" : "allow";
  return { action, decision, matched, doubts, nearlyAllowed };
}

/** The rules that count where an action runs, each with the action as that rule sees it. */
function* trials(compiled: CompiledMandate, action: Action): Generator<[CompiledRule, Action]> {
  const { subject, asCommand, leaves } = action;
  for (const candidate of compiled.shortlistFor(subject).candidates(action)) {
    const { effect, contained, outside } = candidate.rule;
    if ((!contained || subject.contained) && (!leaves || effect !== "allow" || outside)) yield [candidate, action];
  }
  if (!asCommand) return;
  for (const candidate of compiled.shortlistFor(asCommand.subject).rules) {
    if (candidate.rule.contained && candidate.rule.effect === "allow") yield [candidate, asCommand];
  }
}

/** The commands that leave the sandbox: those that a rule lets out, and those that are held and cannot work inside. */
function outsideOf(findings: Finding[]): string[] {
  const leaving = findings.flatMap(({ action: { effects, leaves }, matched, decision }) => {
    if (!effects) return [];
    const isLetOut = leaves || matched.allow.some(({ outside }) => outside);
    return isLetOut || (decision === "hold" && mayNeedOutside(effects)) ? [effects.command.words] : [];
  });
  return [...new Set(leaving.map((words) => quoteWords(words.map(({ text }) => text))))].filter(Boolean);
}

/** Doubts are the cause only where they overturned an allow. */
function decisiveDoubts({ matched, doubts }: Finding): Rule[] {
  return matched.allow.length > 0 ? doubts : [];
}

function allowed(findings: Finding[]): Matching {
  const byRule = new Map<Rule, Finding[]>();
  for (const finding of findings) for (const rule of finding.matched.allow) memo(byRule, rule, () => []).push(finding);
  const rules = [...byRule.keys()];
  const uses = [...byRule].flatMap(([rule, covered]) => {
    const use = useOf(rule, covered);
    return use ? [{ use, marks: marksOf(covered) }] : [];
  });
  return { verdict: verdict("allow", rules, reasonFor("allow", rules, findings, undefined)), uses };
}

function useOf({ id, limit, when }: Rule, covered: Finding[]): Use | undefined {
  if (!limit) return undefined;
  // A rule about commands counts each one, or `deploy; deploy` would pass for a single call.
  let times = 1;
  if (when?.some(isAboutCommands)) {
    times = covered.some(({ action }) => action.source?.repeats) ? Number.POSITIVE_INFINITY : covered.length;
  }
  const amounts = limit.sum && covered[0]?.action.subject.values(limit.sum.arg);
  return useOfLimit(id, limit, times, amounts ?? []);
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

function verdict(decision: Effect, rules: Pick<Rule, "id">[], reason: string): Verdict {
  return { decision, rules: rules.map(({ id }) => id).sort(), reason, approvals: 1, marks: [], charges: [] };
}

function quorum(rules: Rule[]): number {
  return Math.max(1, ...rules.map(({ approvals = 1 }) => approvals));
}

function distinct(rules: Rule[]): Rule[] {
  return [...new Set(rules)];
}
