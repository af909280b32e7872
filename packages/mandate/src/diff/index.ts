export { type Change, type Direction, diffMandates } from "./diff.ts";
export { type Merge, mergeMandates } from "./merge.ts";
