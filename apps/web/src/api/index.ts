export * from "./client.ts";
export * from "./http.ts";
export * from "./queries.ts";
export * from "./session.ts";
export * from "./useRestedRefresh.ts";
