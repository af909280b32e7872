import { canonicalJson, ExactNumber, isJsonObject, type Json, type JsonObject, parseJson } from "@sayso/protocol";
import { onOneLine } from "./lines.ts";

/** What is not a tool call is only passed on, and may be far larger than a call. */
export const LARGEST_CLIENT_MESSAGE = 32 * 2 ** 20;
export const LARGEST_SERVER_MESSAGE = 256 * 2 ** 20;

const DEEPEST_REWRITTEN = 2000;

export const MODERN_META = {
  version: "io.modelcontextprotocol/protocolVersion",
  capabilities: "io.modelcontextprotocol/clientCapabilities",
} as const;

export const RPC_ERROR = {
  parse: -32700,
  invalidRequest: -32600,
  unknownMethod: -32601,
  invalidParams: -32602,
  internal: -32603,
  headerMismatch: -32020,
  missingCapability: -32021,
  unsupportedVersion: -32022,
} as const;

/** One JSON-RPC message or batch. `bytes` is what travels; `value` is only for looking at. */
export interface Message {
  bytes: Buffer;
  value: JsonObject | JsonObject[];
}

export type Send = (message: Message) => void;

export function partsOf({ value }: Message): JsonObject[] {
  return Array.isArray(value) ? value : [value];
}

/** The member at a path of keys, if every step is an object. */
export function at(value: unknown, ...path: string[]): Json | undefined {
  let found = value;
  for (const key of path) found = isJsonObject(found) && Object.hasOwn(found, key) ? found[key] : undefined;
  return found as Json | undefined;
}

/** Ids and progress tokens as map keys: `0`, `"0"` and `""` are three, and anything else is none. */
export function keyOf(id: unknown): string | undefined {
  if (typeof id === "string") return `"${id}`;
  return typeof id === "number" || id instanceof ExactNumber ? String(Number(String(id))) : undefined;
}

export function requestKeyOf(part: JsonObject): string | undefined {
  return part.method === undefined ? undefined : keyOf(part.id);
}

export function responseKeyOf(part: JsonObject): string | undefined {
  return part.method === undefined ? keyOf(part.id) : undefined;
}

export function progressKeyOf(request: unknown): string | undefined {
  return keyOf(at(request, "params", "_meta", "progressToken"));
}

export function cancelledKeyOf(part: unknown): string | undefined {
  return at(part, "method") === "notifications/cancelled" ? keyOf(at(part, "params", "requestId")) : undefined;
}

/** From 2026-07-28 on, each request names its revision and there is no handshake. */
export function modernVersionOf(request: unknown): string | undefined {
  const version = at(request, "params", "_meta", MODERN_META.version);
  return typeof version === "string" ? version : undefined;
}

export function compose(value: JsonObject | JsonObject[]): Message {
  return { value, bytes: Buffer.from(canonicalJson(value, DEEPEST_REWRITTEN)) };
}

export function resultMessage(id: Json | undefined, result: JsonObject): Message {
  return compose({ jsonrpc: "2.0", id: id ?? null, result });
}

export function errorMessage(id: Json | undefined, code: number, message: string): Message {
  return compose({ jsonrpc: "2.0", id: id ?? null, error: { code, message } });
}

/** A changed copy of a server's message, with every digit kept. One that cannot be read exactly stays as it is. */
export function rewrite(message: Message, change: (value: JsonObject) => void): Message {
  try {
    const value = parseJson(message.bytes.toString(), DEEPEST_REWRITTEN);
    if (!isJsonObject(value)) return message;
    change(value);
    return compose(value);
  } catch {
    return message;
  }
}

function isRpc(part: unknown): part is JsonObject {
  if (!isJsonObject(part) || part.jsonrpc !== "2.0") return false;
  return typeof part.method === "string" || ("id" in part && "result" in part) || "error" in part;
}

/** `undefined` for anything that is not JSON-RPC, such as a log line. */
export function readServerMessage(bytes: Buffer): Message | undefined {
  const json = withoutBom(bytes);
  try {
    const value: unknown = JSON.parse(json.toString());
    const isBatch = Array.isArray(value) && value.length > 0 && value.every(isRpc);
    return isBatch || isRpc(value) ? { bytes: onOneLine(json), value } : undefined;
  } catch {
    return undefined;
  }
}

export function withoutBom(bytes: Buffer): Buffer {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}
