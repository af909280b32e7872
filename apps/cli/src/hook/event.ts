import { isAbsolute } from "node:path";
import { callTooLarge, decodeUtf8, isJsonObject, type Json, LIMITS, parseJson, SaysoError } from "@sayso/protocol";
import type { ToolUse } from "./tool-use.ts";

/** Room for a call of the largest size, however it is escaped, or for a call and its result. */
const LARGEST_EVENT_BYTES = 8 * LIMITS.callBytes;

export interface HookEvent {
  name: string;
  sessionId: string | undefined;
  /** Pairs an outcome with its decision. */
  id: string | undefined;
  use: ToolUse;
  interrupted: boolean;
}

function malformed(field: string, wanted: string): SaysoError {
  return new SaysoError("invalid_call", `The hook's input needs ${field} as ${wanted}.`);
}

function serverOf(value: Json | undefined): ToolUse["server"] {
  if (value === undefined || value === null) return undefined;
  if (!isJsonObject(value) || typeof value.name !== "string") throw malformed("mcp_server.name", "text");
  return { name: value.name, source: typeof value.source === "string" ? value.source : "" };
}

export function parseEvent(bytes: Uint8Array): HookEvent {
  const event = parseJson(decodeUtf8(bytes));
  if (!isJsonObject(event)) throw malformed("one event", "a JSON object");
  const { hook_event_name: name = "PreToolUse", tool_name, tool_input = {}, cwd = process.cwd(), tool_use_id } = event;
  if (typeof name !== "string") throw malformed("hook_event_name", "text");
  if (typeof tool_name !== "string" || !tool_name) throw malformed("tool_name", "text");
  if (!isJsonObject(tool_input)) throw malformed("tool_input", "a JSON object");
  if (typeof cwd !== "string" || !isAbsolute(cwd)) throw malformed("cwd", "an absolute path");
  return {
    name,
    sessionId: typeof event.session_id === "string" ? event.session_id : undefined,
    id: typeof tool_use_id === "string" ? `${event.session_id} ${tool_use_id}` : undefined,
    use: { name: tool_name, input: tool_input, cwd, server: serverOf(event.mcp_server) },
    interrupted: event.is_interrupt === true,
  };
}

export function readStdin(): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    process.stdin
      .on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > LARGEST_EVENT_BYTES) process.stdin.destroy(callTooLarge());
        else chunks.push(chunk);
      })
      .on("end", () => resolve(Buffer.concat(chunks)))
      .on("error", reject);
  });
}
