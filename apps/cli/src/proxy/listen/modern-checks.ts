import type { IncomingHttpHeaders } from "node:http";
import { isJsonObject, type JsonObject } from "@sayso/protocol";
import {
  at,
  compose,
  errorMessage,
  type Message,
  MODERN_META,
  modernVersionOf,
  RPC_ERROR,
} from "../messages/message.ts";
import { TOOLS_CALL } from "../messages/screen.ts";
import { contradictedHeader, headerMismatch, mirroredFields } from "../remote/mirrored-headers.ts";
import { type Ask, ToolSchemas } from "../remote/tool-schemas.ts";

const FIRST_MODERN_VERSION = "2026-07-28";

export function isModern(headers: IncomingHttpHeaders, request: unknown): boolean {
  return (
    modernVersionOf(request) !== undefined || String(headers["mcp-protocol-version"] ?? "") >= FIRST_MODERN_VERSION
  );
}

/** What a modern HTTP server checks in each request. A stdio server sees no headers, and settles its version once. */
export class ModernChecks {
  readonly schemas = new ToolSchemas();
  private readonly ask: Ask;
  private discovery: Promise<unknown> | undefined;

  constructor(ask: Ask) {
    this.ask = ask;
  }

  async fault(request: JsonObject, headers: IncomingHttpHeaders): Promise<Message | undefined> {
    const requested = modernVersionOf(request);
    if (requested === undefined || !isJsonObject(at(request, "params", "_meta", MODERN_META.capabilities))) {
      return errorMessage(
        request.id,
        RPC_ERROR.invalidParams,
        "_meta needs the protocol version and the client's capabilities.",
      );
    }
    const supported = at(await this.discover(), "result", "supportedVersions");
    if (Array.isArray(supported) && !supported.includes(requested)) {
      const error = {
        code: RPC_ERROR.unsupportedVersion,
        message: "Unsupported protocol version.",
        data: { supported, requested },
      };
      return compose({ jsonrpc: "2.0", id: request.id ?? null, error });
    }
    const params = request.method === TOOLS_CALL && (await this.schemas.mirroredParams(request, this.ask));
    const header = contradictedHeader(headers, { ...mirroredFields(request), ...params }, true);
    return header === undefined ? undefined : headerMismatch(request, header);
  }

  private discover(): Promise<unknown> {
    const _meta = { [MODERN_META.version]: FIRST_MODERN_VERSION, [MODERN_META.capabilities]: {} };
    this.discovery ??= this.ask({ jsonrpc: "2.0", id: 0, method: "server/discover", params: { _meta } });
    return this.discovery;
  }
}
