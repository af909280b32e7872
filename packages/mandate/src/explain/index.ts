export { explainCondition } from "./condition.ts";
export { mandateText, visibleJson } from "./layout.ts";
export { explainMandate, type MandateExplanation, READING_NOTES } from "./mandate.ts";
export { type Literal, literal, type Phrase, phraseText, type Series } from "./phrase.ts";
export { explainRule, type RuleExplanation } from "./rule.ts";
export { SETTING_SENTENCES, type Setting } from "./settings.ts";
export { hasExpired, type Reading, spokenDuration, spokenTime } from "./time.ts";
