// For tests and benchmarks that run the real service in their own process.

export { openSqlite } from "../src/storage/sqlite.ts";
export * from "./in-process.ts";
export * from "./receivers.ts";
