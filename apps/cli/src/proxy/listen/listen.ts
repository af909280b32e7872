import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { isJsonObject, SaysoError } from "@sayso/protocol";
import { at, errorMessage, LARGEST_CLIENT_MESSAGE, type Message, RPC_ERROR } from "../messages/message.ts";
import { type Rejection, rejectTooLong, screen } from "../messages/screen.ts";
import { Skimmer } from "../messages/skimmer.ts";
import { contradictedHeader, headerMismatch, mirroredFields } from "../remote/mirrored-headers.ts";
import { warn } from "../warn.ts";
import { barrier, type Listening } from "./access.ts";
import { answerWith, turnAway } from "./reply.ts";

/** A server that honours another charset would read another message than the one that was judged. */
const UTF8_JSON = /^application\/json\s*(;\s*(charset=("?)utf-?8\3)?)?$/i;

/** What stands behind the listener. `message` is a POST's screened body. */
export interface Backend {
  handle(request: IncomingMessage, response: ServerResponse, message?: Message): void;
  close(): Promise<void>;
}

/** Serves Streamable HTTP until the process is told to stop. */
export async function serveHttp(backend: Backend, listening: Listening, signalled: AbortSignal): Promise<number> {
  const server = createServer((request, response) => {
    receive(backend, listening, request, response).catch(() => response.destroy());
  });
  const { host, port } = listening;
  await once(server.listen(port, host), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new SaysoError("invalid_configuration", `--listen cannot use port ${port} on ${host} (${code}).`);
  });
  warn(`Listening on http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/mcp`);
  if (!signalled.aborted) await once(signalled, "abort");
  server.close();
  await backend.close();
  server.closeAllConnections();
  return 0;
}

async function receive(
  backend: Backend,
  listening: Listening,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [status, why = ""] = barrier(request, listening) ?? [];
  if (status) return turnAway(response, status, why, status === 401 ? { "www-authenticate": "Bearer" } : {});
  if (!/^\/(mcp\/?)?(\?|$)/.test(request.url ?? "")) return turnAway(response, 404, "The MCP endpoint is /mcp.");
  if (request.method === "GET" || request.method === "DELETE") return backend.handle(request.resume(), response);
  if (request.method !== "POST") return turnAway(response, 405, "Use POST.", { allow: "GET, POST, DELETE" });
  if (!UTF8_JSON.test(request.headers["content-type"] ?? "")) {
    return turnAway(response, 415, "The body must be application/json, in UTF-8.");
  }
  const screened = await readPosted(request);
  if (!("bytes" in screened)) {
    const { toClient = errorMessage(null, RPC_ERROR.invalidRequest, screened.error.message) } = screened;
    return answerWith(response, at(toClient.value, "result") ? 200 : 400, toClient);
  }
  const header = contradiction(request, screened);
  if (header) answerWith(response, 400, headerMismatch(screened.value, header));
  else backend.handle(request, response, screened);
}

async function readPosted(request: IncomingMessage): Promise<Message | Rejection> {
  const chunks: Buffer[] = [];
  let size = 0;
  let overflow: Skimmer | undefined;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= LARGEST_CLIENT_MESSAGE) continue;
    overflow ??= new Skimmer();
    for (const gathered of chunks.splice(0)) overflow.add(gathered);
  }
  return overflow ? rejectTooLong(overflow.outline()) : screen(Buffer.concat(chunks));
}

/** We judge the body. Something further on might act on the headers, so they have to say the same. */
function contradiction({ headers }: IncomingMessage, { value }: Message): string | undefined {
  if (!isJsonObject(value) || value.method === undefined) return undefined;
  return contradictedHeader(headers, mirroredFields(value), false);
}
