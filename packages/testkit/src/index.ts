export * from "./agent.ts";
export * from "./authenticator.ts";
export * from "./http.ts";
export * from "./person.ts";
export * from "./programs.ts";
export * from "./scratch.ts";
export * from "./service-process.ts";
export * from "./stream.ts";
