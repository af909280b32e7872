import type { ToolCall } from "@langchain/core/messages";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { ToolNode, type ToolNodeOptions } from "@langchain/langgraph/prebuilt";
import type { Sayso } from "../library/types.ts";
import { guardToolCall, type ToolCallOptions, type ToolResult } from "./guard-tool-call.ts";

type Tools = ConstructorParameters<typeof ToolNode>[0];

/** LangGraph's `ToolNode`, with every call judged. */
export function saysoToolNode(sayso: Sayso, tools: Tools, options: ToolCallOptions & ToolNodeOptions = {}): ToolNode {
  class JudgedToolNode extends ToolNode {
    protected override runTool(call: ToolCall, config: LangGraphRunnableConfig, state: unknown): Promise<ToolResult> {
      const run = (permitted: ToolCall): Promise<ToolResult> => super.runTool(permitted, config, state);
      return guardToolCall(sayso, call, run, { ...options, signal: config.signal });
    }
  }
  return new JudgedToolNode(tools, options);
}
