export * from "./agents.ts";
export * from "./common.ts";
export * from "./insights.ts";
export * from "./log.ts";
export * from "./notifications.ts";
export * from "./people.ts";
export * from "./requests.ts";
export * from "./statements.ts";
