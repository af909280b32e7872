import type { IncomingHttpHeaders } from "node:http";
import { decodeBytes, type JsonObject } from "@sayso/protocol";
import { at, errorMessage, type Message, modernVersionOf, RPC_ERROR } from "../messages/message.ts";
import type { Headers } from "./endpoint.ts";

// From 2026-07-28 on, a request repeats parts of its body in headers, for gateways to route by.

const ENCODED = /^=\?base64\?(.*)\?=$/s;
const PLAIN = /^[!-~]([ -~]*[!-~])?$|^$/;

const NAMED_BY = new Map([
  ["tools/call", "name"],
  ["prompts/get", "name"],
  ["resources/read", "uri"],
  ["tasks/get", "taskId"],
  ["tasks/update", "taskId"],
  ["tasks/cancel", "taskId"],
]);

function encodeHeader(text: string): string {
  return PLAIN.test(text) && !ENCODED.test(text) ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

/** `undefined` for damaged base64. */
function decodeHeader(text: string): string | undefined {
  const encoded = ENCODED.exec(text.trim())?.[1];
  if (encoded === undefined) return text.trim();
  const bytes = decodeBytes(encoded, "base64");
  return bytes && Buffer.from(bytes).toString();
}

/** What each standard header of a modern request has to say. */
export function mirroredFields(request: JsonObject): Headers {
  const method = String(request.method);
  const name = at(request, "params", NAMED_BY.get(method) ?? "");
  const version = modernVersionOf(request);
  return {
    "mcp-method": method,
    ...(version !== undefined && { "mcp-protocol-version": version }),
    ...(typeof name === "string" && { "mcp-name": name }),
  };
}

export function encodeHeaders(fields: Headers): Headers {
  return Object.fromEntries(Object.entries(fields).map(([name, text]) => [name, encodeHeader(text)]));
}

/** The first header that does not say what the body does. */
export function contradictedHeader(
  headers: IncomingHttpHeaders,
  fields: Headers,
  required: boolean,
): string | undefined {
  return Object.keys(fields).find((name) => {
    const given = headers[name]?.toString();
    return given === undefined ? required : decodeHeader(given) !== fields[name];
  });
}

export function headerMismatch(request: unknown, header: string): Message {
  const why = `The ${header} header is missing, or does not match the body.`;
  return errorMessage(at(request, "id"), RPC_ERROR.headerMismatch, why);
}
