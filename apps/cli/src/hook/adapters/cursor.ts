// Cursor runs the hooks in Claude Code's settings too, with events of its own. This is built from its documents, and
// has not been tried against Cursor itself.
import { resolve } from "node:path";
import { homeOf } from "@sayso/client";
import type { Json } from "@sayso/protocol";
import { type Adapter, folderIn, type HookEvent, textIn, toolIn } from "../event.ts";

const STAGES = new Map<Json | undefined, HookEvent["stage"]>([
  ["preToolUse", "before"],
  ["postToolUse", "ok"],
  ["postToolUseFailure", "error"],
]);

export const cursor: Adapter = {
  read(event, { cwd: started, env }) {
    const stage = STAGES.get(event.hook_event_name);
    if (!stage) return undefined;
    const { name, input } = toolIn(event);
    const [root] = Array.isArray(event.workspace_roots) ? event.workspace_roots : [];
    const project = folderIn(root || env.CLAUDE_PROJECT_DIR || event.cwd || started, "workspace_roots");
    // The model chooses where a command runs, so that folder is never taken for the project.
    const chosen = name === "Shell" ? [input.cwd, input.working_directory].map(textIn).find(Boolean) : undefined;
    const cwd = resolve(project, chosen ?? textIn(event.cwd) ?? "");
    return {
      stage: stage === "error" && event.is_interrupt === true ? "unknown" : stage,
      sessionId: textIn(event.conversation_id),
      useId: textIn(event.tool_use_id),
      // Mandates know the shell by Claude Code's name for it.
      use: { name: name === "Shell" ? "Bash" : name, input, cwd, project, home: homeOf(env) },
    };
  },

  allow: ({ input, notice }) => ({
    permission: "allow",
    ...(input && { updated_input: input }),
    ...(notice && { agent_message: notice }),
  }),

  deny: (reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
};
