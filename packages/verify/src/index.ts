export * from "./authority/index.ts";
export * from "./log/index.ts";
