export type { ArgumentChoice, Ties } from "./argument-scope.ts";
export { blankMandate, draftOffers, type RuleDraft, type Span } from "./draft-rule.ts";
export { Replay } from "./replay.ts";
export type { Obstacle, Width } from "./scope.ts";
