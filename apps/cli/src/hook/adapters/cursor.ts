// Built from Cursor's documents, and not tried against Cursor itself.
import { resolve } from "node:path";
import { homeOf } from "@sayso/client";
import { type Json, type JsonObject, parseJson } from "@sayso/protocol";
import { readConfig } from "../../clients/config-file.ts";
import { cursor as client, cursorHooksFile } from "../../clients/editors.ts";
import { ourHandlers } from "../../hook-setup/hook-groups.ts";
import { isProxiedIn } from "../behind-proxy.ts";
import { type Adapter, cannotEdit, folderIn, type HookEvent, textIn, toolIn } from "../event.ts";
import { type ToolUse, toolOfServer } from "../tool-use.ts";

const STAGES = new Map<Json | undefined, HookEvent["stage"]>([
  ["preToolUse", "before"],
  ["beforeMCPExecution", "before"],
  ["postToolUse", "ok"],
  ["postToolUseFailure", "error"],
]);

function toolOf(event: JsonObject): Pick<ToolUse, "name" | "input" | "server"> {
  const { tool_input: sent = {} } = event;
  const { name, input } = toolIn({ ...event, tool_input: typeof sent === "string" ? parseJson(sent) : sent });
  if (event.hook_event_name === "beforeMCPExecution")
    return { input, ...toolOfServer(textIn(event.mcp_server_name) || "unnamed", name) };
  // Mandates of language 1 know the shell by Claude Code's name for it.
  return { name: name === "Shell" ? "Bash" : name, input };
}

/** Cursor loads its hooks again whenever the file changes, so a hook that is there now is running. */
function hasOwnHook(home: string): boolean {
  const settings = readConfig(cursorHooksFile(home), []) ?? {};
  const isGated = (event: string): boolean =>
    ourHandlers(settings, event).some(({ matcher, command }) => !matcher && command.client === client.id);
  return settings.version === 1 && isGated("preToolUse") && isGated("beforeMCPExecution");
}

export const cursor: Adapter = {
  id: client.id,

  read(event, { cwd: started, env }) {
    const stage = STAGES.get(event.hook_event_name);
    if (!stage) return undefined;
    const tool = toolOf(event);
    const [root] = Array.isArray(event.workspace_roots) ? event.workspace_roots : [];
    const project = folderIn(root || env.CLAUDE_PROJECT_DIR || event.cwd || started, "workspace_roots");
    // The model chooses where a command runs, so that folder is never taken for the project.
    const folders = tool.name === "Bash" ? [tool.input.cwd, tool.input.working_directory] : [];
    const cwd = resolve(project, folders.map(textIn).find(Boolean) ?? textIn(event.cwd) ?? "");
    return {
      stage: stage === "error" && event.is_interrupt === true ? "unknown" : stage,
      sessionId: textIn(event.conversation_id),
      useId: textIn(event.tool_use_id),
      use: { ...tool, cwd, project, home: homeOf(env) },
    };
  },

  leavesAlone({ use }, hook, supervised) {
    // Without `--client`, this is the hook in Claude Code's settings, which Cursor runs too.
    if (!hook.client) return hasOwnHook(use.home);
    // An MCP call comes again as `beforeMCPExecution`, which names the server.
    return use.name.startsWith("MCP:") || (!supervised && isProxiedIn(client, use, hook.env));
  },

  allow({ input, notice }, { server }) {
    if (input && server) throw cannotEdit("Cursor cannot change an MCP call", input);
    return { permission: "allow", ...(input && { updated_input: input }), ...(notice && { agent_message: notice }) };
  },
  deny: (reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
  // With `failClosed`, saying nothing is a failure.
  abstention: { permission: "allow" },
};
