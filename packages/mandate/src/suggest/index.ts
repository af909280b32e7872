export type { ArgumentChoice, Ties } from "./argument-scope.ts";
export { draftRule, type RuleDraft, type Span } from "./draft-rule.ts";
export { QuestionPatterns, type Suggestion } from "./patterns.ts";
export { Replay } from "./replay.ts";
export type { Obstacle } from "./scope.ts";
