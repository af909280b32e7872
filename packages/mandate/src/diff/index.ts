export { allowsEverything } from "./covers.ts";
export { type Change, type Direction, diffMandates } from "./diff.ts";
export type { Side } from "./join.ts";
export { type SeparateLimit, separateLimits } from "./limits.ts";
export { type Clash, type Merge, mergeMandates } from "./merge.ts";
export { contentOf, freeRuleId } from "./names.ts";
export { joinSandboxes } from "./sandboxes.ts";
