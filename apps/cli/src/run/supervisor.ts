// What `sayso run` adds to each of the agent's calls, and what it runs in place of a shell line.
import type { CallInput } from "@sayso/client";
import { toolOf } from "@sayso/mandate/tools";
import { type JsonObject, SaysoError } from "@sayso/protocol";
import type { Supervisor } from "../gate/host.ts";
import { callOf, type ToolUse } from "../hook/tool-use.ts";
import type { Asker } from "./asker.ts";
import type { Containment } from "./containment.ts";
import { requireWithinWalls } from "./file-tools.ts";

export interface Supervision {
  asker: Asker;
  containment: Containment | undefined;
  /** Throws if the agent's own rules refuse the line. */
  checkLine(line: string): void;
}

function toolIn(use: ToolUse): ReturnType<typeof toolOf> {
  const call = callOf(use);
  return toolOf({ ...call, context: call.vouched });
}

export function supervisorOf({ asker, containment, checkLine }: Supervision): Supervisor {
  /** The agent's file tools run outside the sandbox, and must find the same `/tmp` as its commands. */
  function withRunsTmp(call: CallInput, fields: string[]): CallInput {
    const moved = fields.flatMap((field) => {
      const path = call.arguments[field];
      return typeof path === "string" && containment ? [[field, containment.sandbox.fromOutside(path)]] : [];
    });
    return { ...call, arguments: { ...call.arguments, ...Object.fromEntries(moved) } };
  }

  return {
    amend(call, use) {
      const tool = toolIn(use);
      const line = tool?.command && use.input[tool.command];
      if (containment && typeof line === "string") checkLine(line);
      const contained = containment !== undefined && typeof line === "string" && !tool?.otherShell;
      return asker.inRun(withRunsTmp(call, tool?.paths ?? []), contained);
    },

    async rewrite(permission, input, use): Promise<JsonObject | undefined> {
      const tool = toolIn(use);
      if (!containment || !tool) return undefined;
      const { command, otherShell, paths = [] } = tool;
      if (command) {
        const line = input[command];
        if (otherShell || typeof line !== "string") {
          throw new SaysoError("invalid_call", "Only a line for bash can run in the sandbox.");
        }
        return { ...input, [command]: await containment.admit(line, permission) };
      }
      requireWithinWalls(tool, permission, containment.sandbox.plan);
      const moved = Object.entries(permission.arguments).filter(
        ([field, path]) => paths.includes(field) && typeof path === "string" && path !== input[field],
      );
      return moved.length > 0 ? { ...input, ...Object.fromEntries(moved) } : undefined;
    },

    onRuling: (ruling, call) => asker.note(call, ruling),
  };
}
