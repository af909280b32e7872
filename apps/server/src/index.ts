export { type Config, readConfig } from "./config.ts";
export { type Network, post } from "./network/post.ts";
export type { OpenService } from "./open-service.ts";
export { type RunningServer, startServer } from "./server.ts";
