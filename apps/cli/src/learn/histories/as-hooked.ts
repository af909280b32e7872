import { type JsonObject, SaysoError } from "@sayso/protocol";
import type { Machine } from "../../clients/machine.ts";
import type { Adapter } from "../../hook/event.ts";
import { callOf } from "../../hook/tool-use.ts";
import type { PastCall } from "./history.ts";

/** The call that the client's hook makes of this event, or none if it would judge none. */
export function asHooked(adapter: Adapter, event: JsonObject, machine: Machine, time: unknown): PastCall[] {
  try {
    const use = adapter.read(event, { ...machine, client: adapter.id })?.use;
    if (!use || (!use.server && adapter.bookkeeping?.has(use.name))) return [];
    const { server, tool, arguments: given, context } = callOf({ ...use, project: machine.cwd, home: machine.home });
    const call = { server, tool, arguments: given, context: { ...context, client: adapter.id } };
    return [{ call, time: (typeof time === "number" ? time : Date.parse(String(time))) || undefined }];
  } catch (error) {
    if (error instanceof SaysoError) return [];
    throw error;
  }
}
