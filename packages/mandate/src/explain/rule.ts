import type { Effect, Limit, Rule } from "../types.ts";
import { cautionsFor } from "./cautions.ts";
import { explainCondition } from "./condition.ts";
import { counted, literal, type Phrase, phraseText, say, series } from "./phrase.ts";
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

function names(patterns: string | string[], noun: string): Phrase[] {
  return [patterns].flat().map((pattern) => {
    if (pattern === "*") return say`any ${noun}`;
    if (/^[^*]+\*$/.test(pattern)) return say`any ${noun} starting with ${literal(pattern.slice(0, -1))}`;
    if (pattern.includes("*")) return say`any ${noun} matching ${literal(pattern)}`;
    return noun === "server" ? say`the server ${literal(pattern)}` : literal(pattern);
  });
}

function place({ server = "*" }: Rule): Phrase {
  return [server].flat().join() === "builtin" ? say`(built in)` : say`on ${series(names(server, "server"), "or")}`;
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
  const { limit, approvals = 1, expiresAt } = rule;
  const terms: Phrase[] = [];
  if (limit) terms.push(limitTerm(limit));
  if (approvals > 1) terms.push(say`${approvals} different people must approve.`);
  if (expiresAt) {
    const time = spokenTime(expiresAt, reading);
    terms.push(hasExpired(rule, reading.now) ? say`Ended on ${time}, so it has no effect.` : say`Ends on ${time}.`);
  }
  return terms;
}

export function explainRule(rule: Rule, reading: Reading): RuleExplanation {
  const { id, effect, description, when = [] } = rule;
  const whatever = when.length === 0 ? ", with any arguments" : "";
  const lead = say`${VERBS[effect]} ${series(names(rule.tool, "tool"), "or")} ${place(rule)}${whatever}`;
  const conditions = when.map((condition) => explainCondition(condition, effect));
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
