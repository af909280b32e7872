import { homeOf } from "@sayso/client";
import { isJsonObject, type Json, type JsonObject } from "@sayso/protocol";
import { copilot as client } from "../../clients/terminals.ts";
import { isProxiedIn, withServerFrom } from "../behind-proxy.ts";
import { type Adapter, folderIn, type HookEvent, textIn, toolIn } from "../event.ts";

const OWN_SERVERS = ["github-mcp-server"];

/** Its patch tool takes bare text, and a call's arguments are an object. */
const asArguments = (sent: Json | undefined): Json => (typeof sent === "string" ? { input: sent } : (sent ?? {}));

/** It also runs the hooks in a project's settings for Claude Code, with Claude Code's names for fields and tools. */
function inOwnTerms(event: JsonObject): JsonObject {
  const { session_id = null, tool_name = null, tool_input = {}, tool_result: result, ...rest } = event;
  const toolResult = isJsonObject(result) && { textResultForLlm: result.text_result_for_llm ?? "" };
  const toolName = typeof tool_input === "string" ? "apply_patch" : tool_name;
  return { ...rest, sessionId: session_id, toolName, toolArgs: tool_input, ...(toolResult && { toolResult }) };
}

function stageOf({ hookName, toolResult, error }: JsonObject): HookEvent["stage"] {
  if (hookName === "permissionRequest") return "prompt";
  if (error !== undefined) return "error";
  if (!isJsonObject(toolResult)) return "before";
  return / with exit code [1-9]\d*>$/.test(textIn(toolResult.textResultForLlm)?.slice(-40) ?? "") ? "error" : "ok";
}

export const copilot: Adapter = {
  id: client.id,
  bookkeeping: new Set([
    "ask_user",
    "fetch_copilot_cli_documentation",
    "list_agents",
    "list_bash",
    "read_agent",
    "read_bash",
    "report_intent",
    "task_complete",
    "update_todo",
  ]),

  read(sent, { env }) {
    // A Claude Code that Copilot started has the variable too, but sends no time.
    const isBorrowed = Boolean(env.COPILOT_PROJECT_DIR) && "hook_event_name" in sent && "timestamp" in sent;
    if (!isBorrowed && !("toolName" in sent)) return undefined;
    const event = isBorrowed ? inOwnTerms(sent) : sent;
    const tool = toolIn({ tool_name: event.toolName ?? null, tool_input: asArguments(event.toolArgs) });
    const cwd = folderIn(event.cwd, "cwd");
    const use = { ...tool, cwd, project: env.COPILOT_PROJECT_DIR || cwd, home: homeOf(env) };
    return {
      stage: stageOf(event),
      sessionId: textIn(event.sessionId),
      use: withServerFrom(client, "-", use, env, OWN_SERVERS),
      isBorrowed,
    };
  },

  leavesAlone: ({ use }, { env }, supervised) => !supervised && isProxiedIn(client, use, env),

  allow: ({ reason, input, notice }, { name }) => ({
    permissionDecision: "allow",
    permissionDecisionReason: reason,
    ...(input && { modifiedArgs: name === "apply_patch" ? (input.input ?? "") : input }),
    ...(notice && { additionalContext: notice }),
  }),
};
