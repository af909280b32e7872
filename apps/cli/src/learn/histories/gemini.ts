import { join } from "node:path";
import { isJsonObject } from "@sayso/protocol";
import { readText } from "../../clients/config-file.ts";
import type { Machine } from "../../clients/machine.ts";
import { gemini as client, geminiFolder } from "../../clients/terminals.ts";
import { gemini as adapter } from "../../hook/adapters/gemini.ts";
import { asHooked } from "./as-hooked.ts";
import type { History, PastCall } from "./history.ts";
import { isInside, pathsBelow, recordsIn } from "./records.ts";

async function* callsIn(file: string, cwd: string, servers: string[], machine: Machine): AsyncGenerator<PastCall> {
  // A message is written again each time one of its calls moves on.
  const seen = new Set<unknown>();
  for await (const { toolCalls } of recordsIn(file)) {
    for (const call of Array.isArray(toolCalls) ? toolCalls.filter(isJsonObject) : []) {
      const { id, name, args = {}, status, timestamp } = call;
      if (status !== "success" || seen.has(id) || typeof name !== "string") continue;
      seen.add(id);
      const server = servers.find((known) => name.startsWith(`mcp_${known}_`));
      const context = server && {
        mcp_context: { server_name: server, tool_name: name.slice(`mcp_${server}_`.length) },
      };
      const event = { hook_event_name: "BeforeTool", cwd, tool_name: name, tool_input: args, ...context };
      yield* asHooked(adapter, event, machine, timestamp);
    }
  }
}

export const gemini: History = {
  title: client.name,
  async *calls(machine) {
    const servers = client.read(machine).servers.map(({ name }) => name);
    for (const folder of await pathsBelow(join(geminiFolder(machine), "tmp"))) {
      const cwd = readText(join(folder, ".project_root"))?.trim();
      if (!cwd || !isInside(machine.cwd, cwd)) continue;
      for (const file of await pathsBelow(join(folder, "chats"), { recursive: true })) {
        if (file.endsWith(".jsonl")) yield* callsIn(file, cwd, servers, machine);
      }
    }
  },
};
