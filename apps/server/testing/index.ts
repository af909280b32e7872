// For tests and benchmarks that run the real service in their own process.
export * from "./in-process.ts";
export * from "./receivers.ts";
