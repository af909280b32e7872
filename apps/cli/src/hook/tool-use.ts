import type { CallInput } from "@sayso/client";
import { BUILTIN_SERVER, type JsonObject, SaysoError } from "@sayso/protocol";

/** A tool call as a coding agent describes it. */
export interface ToolUse {
  /** Whose tool it is. Absent for Claude Code. */
  client?: string;
  name: string;
  input: JsonObject;
  cwd: string;
  project: string;
  home: string;
  /** The MCP server's key and where its definition came from. Only hooks of newer releases are told. */
  server?: { name: string; source: string };
}

/** Text that has no effect on what runs, and that a model words anew when it retries. */
const PROSE = new Map([
  ["Agent", "description"],
  ["Bash", "description"],
  ["Monitor", "description"],
  ["PowerShell", "description"],
  ["Task", "description"],
  ["WebFetch", "prompt"],
  ["bash", "description"],
  ["run_shell_command", "description"],
  ["task", "description"],
]);

/** How the names of a server's tools start. */
export function toolPrefix(server: string): string {
  return `mcp__${server.replace(/[^\w-]/g, "_")}__`;
}

/** An MCP tool of a client that spells its name in another way. */
export function toolOfServer(server: string, tool: string): Pick<ToolUse, "name" | "server"> {
  return { name: toolPrefix(server) + tool, server: { name: server, source: "" } };
}

function namesOf({ name, server }: ToolUse): { server: string; tool: string } {
  if (!server && !name.startsWith("mcp__")) return { server: BUILTIN_SERVER, tool: name };
  const [, written = "", rest = ""] = /^mcp__(.+?)__(.+)$/s.exec(name) ?? [];
  const names =
    server && name.startsWith(toolPrefix(server.name))
      ? { server: server.name, tool: name.slice(toolPrefix(server.name).length) }
      : { server: written || (server?.name ?? ""), tool: rest || name };
  if (!names.server) throw new SaysoError("invalid_call", "The MCP tool's name holds no server and tool.");
  if (names.server === BUILTIN_SERVER) {
    throw new SaysoError("invalid_call", `The name "${BUILTIN_SERVER}" is reserved. Rename that MCP server.`);
  }
  return names;
}

export function callOf(use: ToolUse): CallInput {
  const { [PROSE.get(use.name) ?? ""]: prose, ...withoutProse } = use.input;
  return {
    ...namesOf(use),
    arguments: PROSE.has(use.name) ? withoutProse : use.input,
    context: { cwd: use.cwd, project: use.project, home: use.home },
    ...(use.client && { vouched: { client: use.client } }),
    said: PROSE.has(use.name) && typeof prose === "string" ? prose : undefined,
  };
}

/** The approver's arguments with the prose put back, since some tools require it. */
export function editedInput(use: ToolUse, edited: JsonObject): JsonObject {
  const field = PROSE.get(use.name);
  const prose = field && use.input[field];
  return field && prose !== undefined ? { [field]: prose, ...edited } : edited;
}
