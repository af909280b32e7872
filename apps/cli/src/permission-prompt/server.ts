import type { JsonObject } from "@sayso/protocol";
import {
  at,
  cancelledKeyOf,
  errorMessage,
  modernVersionOf,
  requestKeyOf,
  resultMessage,
  type Send,
} from "../proxy/messages/message.ts";
import { APPROVE_TOOL, approve, type Connection } from "./approve.ts";

const HANDSHAKE_VERSIONS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const MODERN_VERSION = "2026-07-28";
const UNKNOWN_METHOD = -32601;
const INVALID_PARAMS = -32602;
const CAPABILITIES = { tools: {} };
const UNCACHED = { ttlMs: 0, cacheScope: "private" };

function fixedAnswer(request: JsonObject): JsonObject | undefined {
  switch (request.method) {
    case "initialize": {
      const asked = at(request, "params", "protocolVersion");
      return {
        protocolVersion: HANDSHAKE_VERSIONS.find((version) => version === asked) ?? (HANDSHAKE_VERSIONS[0] as string),
        capabilities: CAPABILITIES,
        serverInfo: { name: "sayso", version: SAYSO_VERSION },
      };
    }
    case "server/discover":
      return { supportedVersions: [MODERN_VERSION], capabilities: CAPABILITIES, ...UNCACHED };
    case "tools/list":
      return { tools: [APPROVE_TOOL], ...UNCACHED };
    case "ping":
      return {};
    default:
      return undefined;
  }
}

/** An MCP server with one tool. A prompt that is held blocks no other message. */
export class PromptServer {
  private readonly connect: Connection;
  private readonly send: Send;
  private readonly open = new Set<{ key: string; caller: AbortController }>();

  constructor(connect: Connection, send: Send) {
    this.connect = connect;
    this.send = send;
  }

  async take(message: JsonObject): Promise<void> {
    const cancelled = cancelledKeyOf(message);
    if (cancelled !== undefined) for (const { key, caller } of this.open) if (key === cancelled) caller.abort();
    const key = requestKeyOf(message);
    if (key === undefined) return;
    const reply = (result: JsonObject): void =>
      this.send(resultMessage(message.id, modernVersionOf(message) ? { resultType: "complete", ...result } : result));

    if (message.method !== "tools/call") {
      const answer = fixedAnswer(message);
      return answer ? reply(answer) : this.send(errorMessage(message.id, UNKNOWN_METHOD, "Method not found."));
    }
    if (at(message, "params", "name") !== APPROVE_TOOL.name) {
      return this.send(errorMessage(message.id, INVALID_PARAMS, `The only tool is "${APPROVE_TOOL.name}".`));
    }
    const prompt = { key, caller: new AbortController() };
    this.open.add(prompt);
    const result = await approve(this.connect, at(message, "params", "arguments"), prompt.caller.signal);
    this.open.delete(prompt);
    if (!prompt.caller.signal.aborted) reply(result);
  }

  /** A caller that has left must not use up an approval. */
  cancelAll(): void {
    for (const { caller } of this.open) caller.abort();
  }
}
