export { type Config, readConfig } from "./config.ts";
export { type Network, post } from "./notifications/network.ts";
export { type RunningServer, startServer } from "./server.ts";
export type { Service } from "./service.ts";
