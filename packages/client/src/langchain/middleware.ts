import { type AgentMiddleware, createMiddleware } from "langchain";
import type { Sayso } from "../library/types.ts";
import { guardToolCall, type ToolCallOptions } from "./guard-tool-call.ts";

/** Judges every tool call of `createAgent`. List it last, so that no other middleware changes a judged call. */
export function saysoMiddleware(sayso: Sayso, options: ToolCallOptions = {}): AgentMiddleware {
  return createMiddleware({
    name: "Sayso",
    wrapToolCall: (request, handler) =>
      guardToolCall(sayso, request.toolCall, (toolCall) => handler({ ...request, toolCall }), {
        ...options,
        signal: request.runtime.signal,
      }),
  });
}
