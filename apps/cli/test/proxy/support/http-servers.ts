import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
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

/** The official SDK's server over HTTP, which checks the mirrored headers against the body. */
export function serveSdk(record) {
  const handler = createMcpHandler(() => createSdkServer(record));
  return serve(async ({ method, headers, url }, response, body) => {
    const answer = await handler.fetch(
      new Request(`http://${headers.host}${url}`, { method, headers, body: body || undefined }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    Readable.from(answer.body ?? []).pipe(response);
  });
}
