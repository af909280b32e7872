export { expandBraces, isWild, segmentsTest } from "./glob.ts";
