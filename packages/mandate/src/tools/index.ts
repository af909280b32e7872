import { BUILTIN_SERVER, type Call, EXEC_TOOL, OUTSIDE_TOOL } from "@sayso/protocol";
import { CLIENT_TOOLS, DEFAULT_CLIENT, OWN_TOOLS } from "./clients.ts";
import type { Tool } from "./tool.ts";

export { CLIENT_TOOLS, DEFAULT_CLIENT } from "./clients.ts";
export { type PatchedFile, patchedFiles } from "./patch.ts";
export { targetOf } from "./target.ts";
export type { Tool } from "./tool.ts";

type Named = Pick<Call, "server" | "tool" | "context">;

const own = <Value>(table: Record<string, Value> | undefined, key: string): Value | undefined => {
  return table && Object.hasOwn(table, key) ? table[key] : undefined;
};

/** What a call's tool does, if a table knows it. */
export function toolOf({ server, tool, context }: Named): Tool | undefined {
  if (server !== BUILTIN_SERVER) return undefined;
  return own(OWN_TOOLS, tool) ?? own(own(CLIENT_TOOLS, context?.client ?? DEFAULT_CLIENT), tool);
}

/** Whether `sayso run` would vouch for the sandbox on this call: its shell lines, and what they ask for. */
export function meetsSandbox(call: Named): boolean {
  const tool = toolOf(call);
  return call.tool !== EXEC_TOOL && (tool?.action === "shell" || (!!tool && tool === own(OWN_TOOLS, call.tool)));
}

/** Whether the call is a shell line that runs in the sandbox, or a connection that one asks for. */
export function isContained(call: Named): boolean {
  return call.context?.sandbox === true && call.tool !== OUTSIDE_TOOL && meetsSandbox(call);
}
