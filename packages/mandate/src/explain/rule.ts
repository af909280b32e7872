import { BUILTIN_SERVER } from "@sayso/protocol";
import { ACTIONS, type Effect, type Language, type Limit, type Rule } from "../types.ts";
import { cautionsFor } from "./cautions.ts";
import { explainCondition } from "./condition.ts";
import { alternatives, anyOf, counted, literal, type Phrase, phraseText, say, series } from "./phrase.ts";
import { hasExpired, type Reading, spokenDuration, spokenTime } from "./time.ts";

export interface RuleExplanation {
  id: string;
  effect: Effect;
  /** The author's own words, which nothing checks. */
  description: string | undefined;
  /** "Allow `read_file` on the server `files`". With conditions, "when" follows. */
  lead: Phrase;
  /** All must be true. */
  conditions: Phrase[];
  /** Whole sentences on its limit, quorum and end. */
  terms: Phrase[];
  cautions: Phrase[];
  expired: boolean;
  /** Lead, conditions and terms as one paragraph. */
  text: string;
}

const VERBS = { allow: "Allow", hold: "Ask before", deny: "Deny" };

function names(patterns: string | string[], noun: "tool" | "server"): Phrase {
  const all = [patterns].flat();
  if (all.includes("*")) return say`any ${noun}`;
  const isPrefix = (pattern: string): boolean => /^[^*]+\*$/.test(pattern);
  const exact = all.filter((pattern) => !pattern.includes("*"));
  const prefixes = all.filter(isPrefix).map((pattern) => pattern.slice(0, -1));
  const others = all.filter((pattern) => pattern.includes("*") && !isPrefix(pattern));
  return alternatives([
    exact.length > 0 && say`${noun === "server" ? "the server " : ""}${anyOf(exact)}`,
    prefixes.length > 0 && say`any ${noun} starting with ${anyOf(prefixes)}`,
    others.length > 0 && say`any ${noun} matching ${anyOf(others)}`,
  ]);
}

function place({ server = "*" }: Rule): Phrase {
  return [server].flat().join() === BUILTIN_SERVER ? say`(built in)` : say`on ${names(server, "server")}`;
}

function subjectOf(rule: Rule): Phrase {
  if (rule.tool) return say`${names(rule.tool, "tool")} ${place(rule)}`;
  return series(
    [rule.action ?? []].flat().map((action) => [ACTIONS[action]]),
    "or",
  );
}

function whereItRuns({ contained, outside }: Rule): string {
  if (contained) return " inside the sandbox";
  return outside ? " outside the sandbox" : "";
}

function limitTerm({ per, calls, sum }: Limit): Phrase {
  const bounds = [
    ...(calls === undefined ? [] : [[counted(calls, "call")]]),
    ...(sum ? [say`a total ${literal(sum.arg)} of ${literal(String(sum.max))}`] : []),
  ];
  const window = spokenDuration(per).replace(/^1 /, "");
  return say`At most ${series(bounds, "and")} in any ${window}; past that it asks.`;
}

function termsOf(rule: Rule, reading: Reading): Phrase[] {
  const { limit, approvals = 1, expiresAt, run } = rule;
  const terms: Phrase[] = [];
  if (limit) terms.push(limitTerm(limit));
  if (approvals > 1) terms.push(say`${approvals} different people must approve.`);
  if (run) terms.push(say`Only in the run ${literal(run)}.`);
  if (expiresAt) {
    const time = spokenTime(expiresAt, reading);
    terms.push(hasExpired(rule, reading.now) ? say`Ended on ${time}, so it has no effect.` : say`Ends on ${time}.`);
  }
  return terms;
}

export function explainRule(rule: Rule, reading: Reading, language: Language = 2): RuleExplanation {
  const { id, effect, description, when = [] } = rule;
  const whatever = when.length === 0 ? ", with any arguments" : "";
  const lead = say`${VERBS[effect]} ${subjectOf(rule)}${whereItRuns(rule)}${whatever}`;
  const conditions = when.map((condition) => explainCondition(condition, effect, language));
  const terms = termsOf(rule, reading);
  const clauses = conditions.map((clause, index) => `${index === 0 ? " when" : ", and"} ${phraseText(clause)}`);
  const text = [`${phraseText(lead)}${clauses.join("")}.`, ...terms.map(phraseText)].join(" ");
  const expired = hasExpired(rule, reading.now);
  return {
    id,
    effect,
    description,
    lead,
    conditions,
    terms,
    cautions: expired ? [] : cautionsFor(rule),
    expired,
    text,
  };
}
