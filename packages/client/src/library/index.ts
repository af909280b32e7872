export { createSayso } from "./create-sayso.ts";
export { NotExecutedError } from "./not-executed-error.ts";
export type * from "./types.ts";
