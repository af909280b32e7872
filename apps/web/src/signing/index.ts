export { sameJson } from "./check-draft.ts";
export * from "./SignButton.tsx";
export * from "./useSigning.ts";
