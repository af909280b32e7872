import { isJsonNumber, isJsonObject, type Json, type JsonObject } from "@sayso/protocol";
import { at, compose, modernVersionOf } from "../messages/message.ts";
import { readMessages } from "./body.ts";
import type { Endpoint, Headers } from "./endpoint.ts";

// From 2026-07-28 on, a request repeats parts of its body in headers, for gateways to route by.

const ENCODED = /^=\?base64\?(.*)\?=$/s;
const PLAIN = /^[!-~]([ -~]*[!-~])?$|^$/;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const MOST_PAGES = 100;
const DEEPEST_PROPERTY = 32;

export const POST_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };

export function encodeHeader(text: string): string {
  return PLAIN.test(text) && !ENCODED.test(text) ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

export function decodeHeader(text: string): string {
  const encoded = ENCODED.exec(text.trim())?.[1];
  return encoded === undefined ? text.trim() : Buffer.from(encoded, "base64").toString();
}

/** What each standard header of a modern request has to say. */
export function mirroredFields(request: JsonObject): Headers {
  const method = String(request.method);
  const named = ["tools/call", "prompts/get"].includes(method) ? "name" : method === "resources/read" ? "uri" : "";
  const name = at(request, "params", method.startsWith("tasks/") ? "taskId" : named);
  const version = modernVersionOf(request);
  return {
    "mcp-method": method,
    ...(version !== undefined && { "mcp-protocol-version": version }),
    ...(typeof name === "string" && { "mcp-name": name }),
  };
}

export function standardHeaders(request: JsonObject): Headers {
  return Object.fromEntries(Object.entries(mirroredFields(request)).map(([name, text]) => [name, encodeHeader(text)]));
}

/** Which of each tool's arguments belong in `Mcp-Param-*` headers, learnt from the server's own list. */
export class ParamHeaders {
  private readonly schemas = new Map<string, Json | undefined>();
  private readonly endpoint: Endpoint;

  constructor(endpoint: Endpoint) {
    this.endpoint = endpoint;
  }

  learn(response: unknown): void {
    const tools = at(response, "result", "tools");
    for (const tool of Array.isArray(tools) ? tools : [])
      this.schemas.set(String(at(tool, "name")), at(tool, "inputSchema"));
  }

  forget(): void {
    this.schemas.clear();
  }

  async of(call: JsonObject, credentials: Headers, signal: AbortSignal): Promise<Headers> {
    const name = String(at(call, "params", "name"));
    // Without the list the call still goes, and the server says what it misses.
    if (!this.schemas.has(name)) await this.list(name, call, credentials, signal).catch(() => {});
    return Object.fromEntries(mirror(this.schemas.get(name), at(call, "params", "arguments"), 0));
  }

  private async list(name: string, call: JsonObject, credentials: Headers, signal: AbortSignal): Promise<void> {
    const { progressToken: _, ..._meta } = at(call, "params", "_meta") as JsonObject;
    let cursor: Json | undefined;
    for (let page = 0; page < MOST_PAGES && !this.schemas.has(name) && (page === 0 || cursor); page++) {
      const request = { jsonrpc: "2.0", id: 0, method: "tools/list", params: { _meta, ...(cursor ? { cursor } : {}) } };
      const headers = { ...credentials, ...POST_HEADERS, ...standardHeaders(request) };
      const answer = (await readMessages(await this.endpoint.send("POST", headers, compose(request).bytes, signal))).at(
        -1,
      );
      this.learn(answer?.value);
      cursor = at(answer?.value, "result", "nextCursor");
    }
  }
}

function mirror(schema: unknown, value: Json | undefined, depth: number): [string, string][] {
  const header = at(schema, "x-mcp-header");
  if (typeof value === "string" || typeof value === "boolean" || isJsonNumber(value)) {
    const named = typeof header === "string" && HEADER_NAME.test(header);
    return named ? [[`mcp-param-${header.toLowerCase()}`, encodeHeader(String(value))]] : [];
  }
  const properties = at(schema, "properties");
  if (!isJsonObject(properties) || !isJsonObject(value) || depth === DEEPEST_PROPERTY) return [];
  return Object.entries(properties).flatMap(([key, property]) => mirror(property, at(value, key), depth + 1));
}
