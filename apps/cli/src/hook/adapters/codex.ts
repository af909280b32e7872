import { homeOf } from "@sayso/client";
import type { Json } from "@sayso/protocol";
import { codex as client } from "../../clients/terminals.ts";
import { isProxiedIn } from "../behind-proxy.ts";
import { type Adapter, folderIn, type HookEvent, textIn, toolIn } from "../event.ts";
import { claudeCode } from "./claude-code.ts";

const STAGES = new Map<Json | undefined, HookEvent["stage"]>([
  ["PreToolUse", "before"],
  ["PermissionRequest", "prompt"],
  // It tells no exit code.
  ["PostToolUse", "unknown"],
]);

export const codex: Adapter = {
  id: client.id,
  bookkeeping: new Set([
    "clockcurr_time",
    "clocksleep",
    "collaborationlist_agents",
    "collaborationwait_agent",
    "list_agent_models",
    "list_mcp_resource_templates",
    "list_mcp_resources",
    "multi_agent_v1wait_agent",
    "request_user_input",
    "request_user_input_async",
    "tool_search",
    "update_plan",
  ]),

  read(event, hook) {
    const stage = STAGES.get(event.hook_event_name);
    if (!stage || !(hook.client || ("turn_id" in event && !hook.env.CLAUDE_PROJECT_DIR))) return undefined;
    const { name, input } = toolIn(event);
    // The model chooses the event's `cwd`. The hook itself starts in the session's folder.
    const folders = { cwd: folderIn(event.cwd, "cwd"), project: hook.cwd, home: homeOf(hook.env) };
    // A prompt adds the model's reason to the command.
    const { description: _reason, ...command } = input;
    return {
      stage: stage === "unknown" && name === "apply_patch" ? "ok" : stage,
      sessionId: textIn(event.session_id),
      useId: textIn(event.tool_use_id),
      use: { name, input: name === "Bash" ? command : input, ...folders },
    };
  },

  leavesAlone: ({ use }, { env }, supervised) => !supervised && isProxiedIn(client, use, env),

  // An "allow" that changes nothing counts as a failed hook.
  allow: (allowance, use) => allowance.input && claudeCode.allow(allowance, use),
  settlePrompt: claudeCode.settlePrompt,
  asksAgain: ({ name }) => name.startsWith("mcp__"),
};
