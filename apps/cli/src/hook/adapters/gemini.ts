import { resolve } from "node:path";
import { homeOf } from "@sayso/client";
import { isJsonObject, type Json, type JsonObject, type Outcome } from "@sayso/protocol";
import { thisMachine } from "../../clients/machine.ts";
import { runsProxy } from "../../clients/proxied.ts";
import { type Adapter, cannotEdit, folderIn, malformed, textIn, toolIn } from "../event.ts";
import { type ToolUse, toolOfServer } from "../tool-use.ts";

function outcomeOf(response: Json | undefined): Outcome {
  const { error, returnDisplay, llmContent } = isJsonObject(response) ? response : {};
  const failed = error || /^Command exited with code/.test(textIn(returnDisplay) ?? "");
  return failed || /^Exit Code: [1-9]/m.test(textIn(llmContent)?.slice(-200) ?? "") ? "error" : "ok";
}

function mcpToolIn(context: Json | undefined): Partial<ToolUse> {
  if (context === undefined) return {};
  const { server_name: server, tool_name: tool } = isJsonObject(context) ? context : {};
  if (typeof server !== "string" || typeof tool !== "string") throw malformed("mcp_context", "a server and a tool");
  return toolOfServer(server, tool);
}

export const gemini: Adapter = {
  id: "gemini",
  bookkeeping: new Set([
    "ask_user",
    "complete_task",
    "enter_plan_mode",
    "exit_plan_mode",
    "get_internal_docs",
    "list_background_processes",
    "read_background_output",
    "update_topic",
    "write_todos",
  ]),

  read(event, { env }) {
    if (event.hook_event_name !== "BeforeTool" && event.hook_event_name !== "AfterTool") return undefined;
    const { name, input } = toolIn(event);
    const project = folderIn(event.cwd, "cwd");
    const cwd = resolve(project, (name === "run_shell_command" && textIn(input.dir_path)) || "");
    const { mcp_context: context } = event;
    return {
      stage: event.hook_event_name === "BeforeTool" ? "before" : outcomeOf(event.tool_response),
      sessionId: textIn(event.session_id),
      use: { name, input, cwd, project, home: homeOf(env), ...mcpToolIn(context) },
      // It tells how it started the server, which is surer than its settings.
      isProxied: isJsonObject(context) && runsProxy(context, thisMachine({ cwd: project, env })),
    };
  },

  leavesAlone: ({ isProxied = false }, _hook, supervised) => isProxied && !supervised,

  allow({ input }, { input: sent }): JsonObject {
    if (!input) return { decision: "allow" };
    const dropped = Object.keys(sent).find((key) => !Object.hasOwn(input, key));
    if (dropped === undefined) return { decision: "allow", hookSpecificOutput: { tool_input: input } };
    throw cannotEdit(`Gemini CLI cannot remove "${dropped}" from a call`, input);
  },
  tellAfterwards: (notice) => ({ hookSpecificOutput: { hookEventName: "AfterTool", additionalContext: notice } }),
};
