// The events of Sayso's own plugin for opencode (hook-setup/opencode/plugin.ts).
import { resolve } from "node:path";
import { homeOf } from "@sayso/client";
import { opencode as client } from "../../clients/terminals.ts";
import { isProxiedIn, withServerFrom } from "../behind-proxy.ts";
import { type Adapter, folderIn, textIn, toolIn } from "../event.ts";

export const opencode: Adapter = {
  id: client.id,
  bookkeeping: new Set(["invalid", "plan_enter", "plan_exit", "question", "todoread", "todowrite"]),

  read(event, { env }) {
    const { hook_event_name: name } = event;
    if (name !== "tool.execute.before" && name !== "tool.execute.after") return undefined;
    const tool = toolIn(event);
    const project = folderIn(event.cwd, "cwd");
    const cwd = resolve(project, (tool.name === "bash" && textIn(tool.input.workdir)) || "");
    return {
      stage: name === "tool.execute.before" ? "before" : event.exit ? "error" : "ok",
      sessionId: textIn(event.session_id),
      useId: textIn(event.tool_use_id),
      use: withServerFrom(client, "_", { ...tool, cwd, project, home: homeOf(env) }, env),
    };
  },

  leavesAlone: ({ use }, { env }, supervised) => !supervised && isProxiedIn(client, use, env),
  allow: ({ input, notice }) => ({ decision: "allow", ...(input && { input }), ...(notice && { notice }) }),
};
