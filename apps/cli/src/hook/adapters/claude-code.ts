import { homeOf } from "@sayso/client";
import { isJsonObject, type Json } from "@sayso/protocol";
import { isBehindProxy } from "../behind-proxy.ts";
import { BOOKKEEPING_TOOLS } from "../bookkeeping.ts";
import { type Adapter, folderIn, type HookEvent, malformed, textIn, toolIn } from "../event.ts";
import type { ToolUse } from "../tool-use.ts";

const STAGES = new Map<Json, HookEvent["stage"]>([
  ["PreToolUse", "before"],
  ["PermissionRequest", "prompt"],
  ["PostToolUse", "ok"],
  ["PostToolUseFailure", "error"],
]);

function serverIn(value: Json | undefined): ToolUse["server"] {
  if (value === undefined || value === null) return undefined;
  if (!isJsonObject(value) || typeof value.name !== "string") throw malformed("mcp_server.name", "text");
  return { name: value.name, source: textIn(value.source) ?? "" };
}

/** It never answers `ask`, which in some modes lets the tool run. */
export const claudeCode: Adapter = {
  id: "claude-code",
  bookkeeping: BOOKKEEPING_TOOLS,

  read(event, hook) {
    const { hook_event_name: name = "PreToolUse", cwd: told = hook.cwd } = event;
    const stage = STAGES.get(name);
    if (!stage) return undefined;
    const tool = toolIn(event);
    const cwd = folderIn(told, "cwd");
    const folders = { cwd, project: hook.env.CLAUDE_PROJECT_DIR || cwd, home: homeOf(hook.env) };
    return {
      stage: stage === "error" && event.is_interrupt === true ? "unknown" : stage,
      sessionId: textIn(event.session_id),
      useId: textIn(event.tool_use_id),
      use: { ...tool, ...folders, server: serverIn(event.mcp_server) },
    };
  },

  leavesAlone: ({ use, sessionId }, { env }, supervised) =>
    use.name.startsWith("mcp__") && !supervised && isBehindProxy(use, sessionId, env),

  allow: ({ reason, input, notice }) => ({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "allow",
      permissionDecisionReason: reason,
      ...(input && { updatedInput: input }),
      ...(notice && { additionalContext: notice }),
    },
  }),

  deny: (reason) => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
  }),

  settlePrompt: () => ({ hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior: "allow" } } }),
};
