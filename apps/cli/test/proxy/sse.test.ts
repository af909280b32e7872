import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { startService } from "@sayso/server/testing";
import { afterAll, expect, test } from "vitest";
import { serve, stopServers } from "./support/http-servers.ts";
import { MANDATE, RawProxy, requestFor, stopProxies, textOf } from "./support/proxy.ts";
import { EVENTS, RAN, sessionServer } from "./support/session-server.ts";
import { sseServer } from "./support/sse-server.ts";

const service = await startService();
const owner = await service.enrolOwner();
const agent = await owner.createAgent("Agent", MANDATE);
afterAll(async () => {
  await stopProxies();
  stopServers();
  await service.stop();
});

const HELLO = { protocolVersion: "2024-11-05", capabilities: {}, clientInfo: { name: "me", version: "1" } };

async function opened(url, ...flags) {
  const proxy = new RawProxy(agent, ["--url", url, "--header", "X-Team: a", ...flags]);
  const greeting = await proxy.request("initialize", HELLO, 1);
  proxy.send({ method: "notifications/initialized" });
  return Object.assign(proxy, { greeting });
}

test.each([[["--sse"]], [[]]])("with %j, calls are allowed, denied, held and cancelled", async (flags) => {
  const server = await sseServer();
  const proxy = await opened(server.url, ...flags);
  expect(await proxy.call("read", { how: "announces" })).toEqual(RAN);
  await expect.poll(() => proxy.messages.map(({ method }) => method)).toContain("notifications/tools/list_changed");
  expect(textOf(await proxy.call("erase", { how: "denied" }))).toContain("NOT executed");
  const held = proxy.call("pay", { how: "held" });
  await owner.approve((await requestFor(owner, agent, "pay")).id);
  expect(await held).toEqual(RAN);
  proxy.send({ id: 2, method: "tools/call", params: { name: "read", arguments: { how: "hangs" } } });
  await expect.poll(() => server.ran).toEqual(["announces", "held", "hangs"]);
  proxy.send({ method: "notifications/cancelled", params: { requestId: 2 } });
  await expect.poll(() => server.cancelled).toBe(1);
  proxy.child.stdin.end();
  expect([await proxy.exited, [...server.teams]]).toEqual([0, ["a"]]);
});

test("law 3: a cut stream or a lost session gets a new handshake, and no call runs twice", async () => {
  const server = await sseServer();
  const proxy = await opened(server.url);
  expect((await proxy.call("read", { how: "dies" })).message).toContain("may or may not have run");
  expect(await proxy.call("read", { how: "after" })).toEqual(RAN);
  server.sessions.clear();
  expect(await Promise.all(["a", "b"].map((how) => proxy.call("read", { how })))).toEqual([RAN, RAN]);
  expect([server.ran.sort(), server.clients]).toEqual([["a", "after", "b", "dies"], Array(3).fill("me")]);
  expect(proxy.answersTo(1)).toHaveLength(1);
});

test("nothing is posted to an address on another origin", async () => {
  const other = await sessionServer();
  const url = await serve((_request, response) =>
    response.writeHead(200, EVENTS).write(`event: endpoint\ndata: ${other.url}\n\n`),
  );
  expect((await opened(url, "--sse")).greeting.error.message).toContain("on its own origin");
  expect(other.seen).toEqual([]);
});

test("--listen gives it to a client of Streamable HTTP", async () => {
  const proxy = new RawProxy(agent, ["--listen", "0", "--sse", "--url", (await sseServer()).url]);
  const client = new Client({ name: "me", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(await proxy.listeningAt())));
  expect(await client.callTool({ name: "read", arguments: { how: "listened" } })).toEqual(RAN);
  await client.close();
});
