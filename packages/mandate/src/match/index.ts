export { expandBraces, isWild, segmentsTest } from "./glob.ts";
export { REGISTRIES } from "./host.ts";
export { wildcard } from "./wildcard.ts";
