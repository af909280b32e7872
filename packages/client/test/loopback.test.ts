import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import { text } from "node:stream/consumers";
import { freePort } from "@sayso/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import * as z from "zod/mini";
import { Http } from "../src/service/http.ts";
import { loopbackWire } from "../src/service/loopback.ts";
import { pooledWire } from "../src/service/wire.ts";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return `http://localhost:${server.address().port}`;
}

test("only plain HTTP to this machine takes the short way", () => {
  for (const url of ["https://localhost", "http://localhost.example.com", "http://10.0.0.1", "http://[::1]"]) {
    expect(loopbackWire(url)).toBeUndefined();
  }
});

describe.each([
  ["the loopback wire", loopbackWire],
  ["Node's client", pooledWire],
])("%s", (_name, wireTo) => {
  async function ask(url, body) {
    const http = new Http(url, "key", wireTo(url));
    return http.json("/v1/decisions", z.unknown(), { timeoutMs: 30_000 }, body).finally(() => http.close());
  }

  test("carries the path, the key and a large body both ways", async () => {
    const url = await listen(
      createHttpServer(async (request, response) => {
        const { host, authorization } = request.headers;
        response.write(JSON.stringify({ path: request.url, host, authorization, body: await text(request) }));
        response.end();
      }),
    );
    const body = "é漢🙂\r\n\r\n".repeat(100_000);
    const { host } = new URL(url);
    expect(await ask(`${url}/sayso`, body)).toEqual({
      path: "/sayso/v1/decisions",
      host,
      authorization: "Bearer key",
      body,
    });
  });

  test.each([
    ["nothing", "", "service_unreachable"],
    ["a cut head", "HTTP/1.1 200 OK\r\ncontent-le", "service_unreachable"],
    ["a cut body that is valid JSON", "HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\n12", "service_unreachable"],
    ["another protocol", "SSH-2.0\r\n\r\n{}", "service_unreachable"],
    ["a gateway's failure", "HTTP/1.1 502 Bad Gateway\r\n\r\n", "service_unreachable"],
    ["a redirect", "HTTP/1.1 302 Found\r\nLocation: /login\r\n\r\n{}", "unexpected_answer"],
  ])("takes %s for a failure", async (_what, reply, code) => {
    const url = await listen(createServer((socket) => socket.once("data", () => socket.end(reply))));
    await expect(ask(url, "{}")).rejects.toMatchObject({ code });
  });

  test("names a closed port", async () => {
    await expect(ask(`http://localhost:${await freePort()}`)).rejects.toThrow("ECONNREFUSED");
  });
});
