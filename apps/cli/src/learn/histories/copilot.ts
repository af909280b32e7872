import { existsSync } from "node:fs";
import { join } from "node:path";
import { isJsonObject, type JsonObject } from "@sayso/protocol";
import type { Machine } from "../../clients/machine.ts";
import { copilot as client, copilotFolder } from "../../clients/terminals.ts";
import { copilot as adapter } from "../../hook/adapters/copilot.ts";
import { asHooked } from "./as-hooked.ts";
import type { History, PastCall } from "./history.ts";
import { isInside, pathsBelow, recordsIn } from "./records.ts";

async function* callsIn(file: string, machine: Machine): AsyncGenerator<PastCall> {
  const started = new Map<unknown, JsonObject>();
  let cwd: string | undefined;
  for await (const { type, data, timestamp } of recordsIn(file)) {
    if (!isJsonObject(data)) continue;
    if (type === "session.start" && isJsonObject(data.context)) cwd ??= String(data.context.cwd);
    if (!cwd || !isInside(machine.cwd, cwd)) return;
    if (type === "tool.execution_start") started.set(data.toolCallId, data);
    if (type !== "tool.execution_complete") continue;
    const { toolName = null, arguments: toolArgs = {} } = started.get(data.toolCallId) ?? {};
    started.delete(data.toolCallId);
    if (data.success === true) yield* asHooked(adapter, { cwd, toolName, toolArgs }, machine, timestamp);
  }
}

export const copilot: History = {
  title: client.name,
  async *calls(machine) {
    for (const folder of await pathsBelow(join(copilotFolder(machine), "session-state"))) {
      const file = join(folder, "events.jsonl");
      if (existsSync(file)) yield* callsIn(file, machine);
    }
  },
};
