import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { createSdkServer } from "../fixtures/sdk-server.js";

const servers = [];

export function stopServers() {
  for (const server of servers) server.close().closeAllConnections();
}

export async function serve(handle) {
  const server = createServer(async (request, response) => handle(request, response, await text(request)));
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}/mcp`;
}

export function serveFetch(handle) {
  return serve(async ({ method, headers, url }, response, body) => {
    const leaving = new AbortController();
    const init = { method, headers, body: body || undefined, signal: leaving.signal };
    response.on("close", () => leaving.abort());
    const answer = await handle(new Request(`http://${headers.host}${url}`, init));
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).flushHeaders();
    await pipeline(answer.body ?? [], response).catch(() => {});
  });
}

/** The official SDK's server over HTTP, which checks the mirrored headers against the body. */
export function serveSdk(record) {
  const handler = createMcpHandler(() => createSdkServer(record));
  return serveFetch((request) => handler.fetch(request));
}
