export { type Config, readConfig } from "./config.ts";
export { type RunningServer, startServer } from "./server.ts";
export type { Service } from "./service.ts";
