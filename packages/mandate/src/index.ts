export { DEED_NAMES, DEEDS, type Deed, GRAVE_DEEDS, OUTSIDE_DEEDS } from "./effects/deeds.ts";
export { type CompiledMandate, compileMandate } from "./evaluate/compile.ts";
export {
  applyLimits,
  evaluate,
  type Matching,
  type Moment,
  matchRules,
} from "./evaluate/evaluate.ts";
export { type ContextNeeds, contextNeeds } from "./evaluate/needs.ts";
export { amountLeft } from "./limits/amount.ts";
export { limitsOf, type RuleLimit } from "./limits/charge.ts";
export { Ledger } from "./limits/ledger.ts";
export { languageOf } from "./schema/language.ts";
export { mandateJsonSchema, readMandate } from "./schema/read.ts";
export { DEFAULT_WRITE } from "./schema/sandbox.ts";
export { parseMandateText } from "./schema/text.ts";
export { tidyMandate } from "./schema/tidy.ts";
export { durationMs, LONGEST_WINDOW_MS, requestTimes } from "./schema/time.ts";
export * from "./types.ts";
