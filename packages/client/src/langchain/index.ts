export type { PausedCall, ToolCallOptions } from "./judge-tool-call.ts";
export { saysoMiddleware } from "./middleware.ts";
export { saysoToolNode } from "./tool-node.ts";
