import { DEFAULT_CLIENT, patchedFiles, type Tool, toolOf } from "@sayso/mandate/tools";
import { type Call, CONNECT_TOOL, EXEC_TOOL, OUTSIDE_TOOL } from "@sayso/protocol";
import { plural } from "../ui/Time.tsx";

const CLIENT_NAMES = new Map([
  [DEFAULT_CLIENT, "Claude Code"],
  ["codex", "Codex"],
  ["gemini", "Gemini CLI"],
  ["copilot", "Copilot CLI"],
  ["cursor", "Cursor"],
]);

export function clientName(client: string): string {
  return CLIENT_NAMES.get(client) ?? client;
}

function patchHeadline(patch: unknown): string {
  const files = (typeof patch === "string" && patchedFiles(patch)?.filter(({ change }) => change !== "move")) || [];
  const deleted = files.filter(({ change }) => change === "delete").length;
  const changed = files.length - deleted;
  if (deleted === 0) return changed === 0 ? "Apply a patch" : `Change ${plural(changed, "file")}`;
  return changed === 0 ? `Delete ${plural(deleted, "file")}` : `Change ${plural(changed, "file")}, delete ${deleted}`;
}

function doing({ action, patch, edits, tree, lists }: Tool, { tool, arguments: values }: Call): string | null {
  if (patch) return patchHeadline(values[patch]);
  if (action === "shell") return "Run a command";
  // To a rule, deleting a file is writing it.
  if (action === "write" && tool === "Delete") return "Delete a file";
  if (action === "write") return edits ? "Edit a file" : "Write a file";
  if (action === "read") return lists ? "List files" : tree ? "Search files" : "Read a file";
  if (action === "fetch") return "Fetch from the web";
  return action === "search" ? "Search the web" : null;
}

/** What one of a client's own tools would do, in words that follow "wants to", alike for every client. */
export function headlineOf(call: Call): string | null {
  const tool = toolOf(call);
  if (!tool) return null;
  const { host, port } = call.arguments;
  if (call.tool === OUTSIDE_TOOL) return "Leave the sandbox";
  if (call.tool !== CONNECT_TOOL) return doing(tool, call);
  return typeof host === "string" && host.length <= 253 ? `Connect to ${host}${port === 443 ? "" : `:${port}`}` : null;
}

/** The program and tool behind a headline. */
export function sourceOf({ tool, context }: Call): string {
  if (tool === EXEC_TOOL) return "sayso exec";
  if (tool === OUTSIDE_TOOL || tool === CONNECT_TOOL) return "sayso run";
  return context?.client ? `${clientName(context.client)} · ${tool}` : tool;
}
