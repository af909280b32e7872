import { isJsonNumber, isJsonObject, type Json, type JsonObject } from "@sayso/protocol";
import { at, compose } from "../messages/message.ts";
import { readMessages } from "./body.ts";
import { type Endpoint, type Headers, POST_HEADERS } from "./endpoint.ts";
import { encodeHeaders, mirroredFields } from "./mirrored-headers.ts";

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const MOST_PAGES = 100;
const DEEPEST_PROPERTY = 32;

/** Sends a request of our own, and gives the answer. */
export type Ask = (request: JsonObject) => Promise<unknown>;

export function askOver(endpoint: Endpoint, credentials: Headers, signal: AbortSignal): Ask {
  return async (request) => {
    const headers = { ...credentials, ...POST_HEADERS, ...encodeHeaders(mirroredFields(request)) };
    return (await readMessages(await endpoint.send("POST", headers, compose(request).bytes, signal))).at(-1)?.value;
  };
}

/** Which of each tool's arguments belong in `Mcp-Param-*` headers, learnt from the server's own list. */
export class ToolSchemas {
  private readonly schemas = new Map<string, Json | undefined>();

  learn(response: unknown): void {
    const tools = at(response, "result", "tools");
    for (const tool of Array.isArray(tools) ? tools : [])
      this.schemas.set(String(at(tool, "name")), at(tool, "inputSchema"));
  }

  forget(): void {
    this.schemas.clear();
  }

  async mirroredParams(call: JsonObject, ask: Ask): Promise<Headers> {
    const name = String(at(call, "params", "name"));
    // Without the list the call still goes, and the server says what it misses.
    if (!this.schemas.has(name)) await this.list(name, call, ask).catch(() => {});
    return Object.fromEntries(mirror(this.schemas.get(name), at(call, "params", "arguments"), 0));
  }

  private async list(name: string, call: JsonObject, ask: Ask): Promise<void> {
    const meta = Object.entries(at(call, "params", "_meta") as JsonObject);
    const _meta = Object.fromEntries(meta.filter(([key]) => key.startsWith("io.modelcontextprotocol/")));
    let cursor: Json | undefined;
    for (let page = 0; page < MOST_PAGES && !this.schemas.has(name) && (page === 0 || cursor); page++) {
      const answer = await ask({
        jsonrpc: "2.0",
        id: 0,
        method: "tools/list",
        params: { _meta, ...(cursor ? { cursor } : {}) },
      });
      this.learn(answer);
      cursor = at(answer, "result", "nextCursor");
    }
  }
}

function mirror(schema: unknown, value: Json | undefined, depth: number): [string, string][] {
  const header = at(schema, "x-mcp-header");
  if (typeof value === "string" || typeof value === "boolean" || isJsonNumber(value)) {
    const named = typeof header === "string" && HEADER_NAME.test(header);
    return named ? [[`mcp-param-${header.toLowerCase()}`, String(value)]] : [];
  }
  const properties = at(schema, "properties");
  if (!isJsonObject(properties) || !isJsonObject(value) || depth === DEEPEST_PROPERTY) return [];
  return Object.entries(properties).flatMap(([key, property]) => mirror(property, at(value, key), depth + 1));
}
