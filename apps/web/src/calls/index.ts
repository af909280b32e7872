export * from "./CallView.tsx";
export * from "./check-call.ts";
export * from "./Diff.tsx";
export * from "./headline.ts";
export * from "./LongText.tsx";
export { gistOf, toolName } from "./layout.ts";
export * from "./pretty-json.ts";
