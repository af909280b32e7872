import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isJsonObject, type JsonObject } from "@sayso/protocol";
import { stringsIn } from "../../clients/config-file.ts";
import type { Machine } from "../../clients/machine.ts";
import { codex as client, codexFolder } from "../../clients/terminals.ts";
import { codex as adapter } from "../../hook/adapters/codex.ts";
import { asHooked } from "./as-hooked.ts";
import type { History, PastCall } from "./history.ts";
import { isInside, pathsBelow, recordsIn } from "./records.ts";

const HEADERS = new Map<unknown, string>([
  ["add", "Add"],
  ["delete", "Delete"],
]);

/** The record keeps each file's change, and not the patch. */
function patchOf(changes: JsonObject): string {
  const headers = Object.entries(changes).flatMap(([path, change]) => {
    const { type, move_path: movedTo } = isJsonObject(change) ? change : {};
    return [`*** ${HEADERS.get(type) ?? "Update"} File: ${path}`, ...(movedTo ? [`*** Move to: ${movedTo}`] : [])];
  });
  return ["*** Begin Patch", ...headers, "*** End Patch"].join("\n");
}

/** An item is something that ran, also from within a script of the model's. */
function toolIn({ type, command, cwd, changes, server, tool, arguments: given }: JsonObject): JsonObject | undefined {
  if (type === "FileChange" && isJsonObject(changes))
    return { tool_name: "apply_patch", tool_input: { command: patchOf(changes) } };
  if (type === "McpToolCall")
    return { tool_name: `mcp__${String(server).replace(/\W/g, "_")}__${tool}`, tool_input: given ?? {} };
  const line = stringsIn(command).at(-1);
  if (type !== "CommandExecution" || !line) return undefined;
  const isLocal = typeof cwd === "string" && /^file:\/\/\/([^%]|%(?!2f)[\da-f]{2})*$/i.test(cwd);
  return { tool_name: "Bash", tool_input: { command: line }, ...(isLocal && { cwd: fileURLToPath(cwd) }) };
}

async function* callsIn(file: string, machine: Machine): AsyncGenerator<PastCall> {
  let cwd: string | undefined;
  for await (const { type, payload, timestamp } of recordsIn(file)) {
    if (!isJsonObject(payload)) continue;
    if (type === "session_meta") cwd ??= String(payload.cwd);
    if (!cwd || !isInside(machine.cwd, cwd)) return;
    const { item } = payload;
    const tool = payload.type === "item_completed" && isJsonObject(item) && item.status !== "declined" && toolIn(item);
    if (tool) yield* asHooked(adapter, { hook_event_name: "PreToolUse", cwd, ...tool }, machine, timestamp);
  }
}

export const codex: History = {
  title: client.name,
  async *calls(machine) {
    for (const file of await pathsBelow(join(codexFolder(machine), "sessions"), { recursive: true })) {
      if (file.endsWith(".jsonl")) yield* callsIn(file, machine);
    }
  },
};
