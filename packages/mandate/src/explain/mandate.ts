import { languageOf } from "../schema/language.ts";
import type { Effect, Mandate } from "../types.ts";
import { type Phrase, phraseText } from "./phrase.ts";
import { explainRule, type RuleExplanation } from "./rule.ts";
import { SETTING_SENTENCES, type Setting } from "./settings.ts";
import { hasExpired, type Reading } from "./time.ts";

export interface MandateExplanation {
  name: string;
  rules: Record<Effect, RuleExplanation[]>;
  /** What happens to other calls, when the mandate ends, and each further setting that it has. */
  terms: Phrase[];
  expired: boolean;
  /** All of it, a sentence or rule to a line. */
  text: string;
}

/** What holds for every mandate, and so is not repeated for each rule. */
export const READING_NOTES: readonly string[] = [
  "Deny beats ask, and ask beats allow. The order of the rules never matters.",
  "An argument that a rule does not mention can be anything.",
  "Where an argument is a list, an allow rule needs every item to fit. For the others, one is enough.",
  "Each command of a shell line, and each file that it writes to, is judged on its own.",
  "What cannot be known for sure never satisfies an allow rule. If it might fit an ask or deny rule, it is not allowed.",
];

export function explainMandate(mandate: Mandate, reading: Reading): MandateExplanation {
  const rules: MandateExplanation["rules"] = { allow: [], hold: [], deny: [] };
  for (const rule of mandate.rules) rules[rule.effect].push(explainRule(rule, reading, languageOf(mandate)));
  const shown: Setting[] = ["default", "expiresAt"];
  if (mandate.requests) shown.push("requests");
  if (mandate.safeVariables?.length) shown.push("safeVariables");
  if (mandate.sandbox || mandate.rules.some(({ contained }) => contained)) shown.push("sandbox");
  const terms = shown.map((setting) => SETTING_SENTENCES[setting](mandate, reading));
  const lines = [
    phraseText(SETTING_SENTENCES.name(mandate, reading)),
    ...Object.values(rules).flatMap((group) => group.map(({ text }) => text)),
    ...terms.map(phraseText),
  ];
  return { name: mandate.name, rules, terms, expired: hasExpired(mandate, reading.now), text: lines.join("\n") };
}
