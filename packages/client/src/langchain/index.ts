export type { PausedCall, ToolCallOptions } from "./guard-tool-call.ts";
export { saysoMiddleware } from "./middleware.ts";
export { saysoToolNode } from "./tool-node.ts";
