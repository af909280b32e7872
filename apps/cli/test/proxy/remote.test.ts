import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { startService } from "@sayso/server/testing";
import { freePort } from "@sayso/testkit";
import { afterAll, describe, expect, test } from "vitest";
import { serve, serveSdk, stopServers } from "./support/http-servers.ts";
import {
  isAlive,
  MANDATE,
  MOCK,
  MODERN,
  RawProxy,
  requestFor,
  SDK_SERVER,
  stopProxies,
  textOf,
} from "./support/proxy.ts";

const service = await startService();
const owner = await service.enrolOwner();
const agent = await owner.createAgent("Agent", MANDATE);
afterAll(() =>
  stopProxies()
    .then(stopServers)
    .then(() => service.stop()),
);

const EVENTS = { "content-type": "text/event-stream" };
const rpc = (members) => JSON.stringify({ jsonrpc: "2.0", ...members });
const RAN = { content: [{ type: "text", text: "ran" }] };

/** A server of the 2025 style, whose tool fails in the way that `how` names. */
async function sessionServer() {
  const state = { session: 0, seen: [], ran: [], unanswered: undefined, announce: undefined, hungUp: 0 };
  state.url = await serve(({ method, headers }, response, body) => {
    const { id, params, ...message } = JSON.parse(body || "{}");
    const how = params?.arguments?.how;
    const json = (status, members, more) =>
      response.writeHead(status, { "content-type": "application/json", ...more }).end(rpc(members));
    state.seen.push({ what: message.method ?? method, headers });
    if (message.method === "initialize")
      return json(200, { id, result: { protocolVersion: "2025-06-18" } }, { "mcp-session-id": `${++state.session}` });
    if (headers["mcp-session-id"] !== `${state.session}` && !headers["mcp-method"])
      return response.writeHead(404).end();
    if (headers["last-event-id"])
      return response.writeHead(200, EVENTS).end(`data: ${rpc({ id: state.unanswered, result: RAN })}\n\n`);
    if (method === "GET") return Object.assign(state, { announce: response.writeHead(200, EVENTS) });
    if (id === undefined) return response.writeHead(202).end();
    if (message.method === "tools/call") state.ran.push(how);
    state.unanswered = id;
    if (how === "dies") return response.destroy();
    if (how === "hangs") return response.on("close", () => state.hungUp++);
    if (how === "ends its stream") return response.writeHead(200, EVENTS).end(": bye\n\n");
    if (how === "resumes") return response.writeHead(200, EVENTS).end("id: 1\nretry: 10\ndata:\n\n");
    if (how === "pretty")
      return response
        .writeHead(200, EVENTS)
        .end(`data: {"jsonrpc":"2.0",\r\ndata: ${JSON.stringify({ id, result: RAN }).slice(1)}\r\n\r\n`);
    if (how === "blames nobody") return json(400, { id: null, error: { code: -32000, message: "Bad request" } });
    if (typeof how === "number")
      return response.writeHead(how, { location: how === 307 ? "/moved" : "" }).end("<html>");
    json(200, { id, result: RAN });
  });
  return state;
}

describe("--url", async () => {
  const server = await sessionServer();
  const proxy = new RawProxy(agent, ["--url", server.url, "--header", "X-Team: a", "--bearer-env", "TOKEN"], {
    TOKEN: "t",
  });

  test("keeps the session, the order of the handshake and the user's headers", async () => {
    proxy.send({ id: 1, method: "initialize", params: {} });
    proxy.send({ method: "notifications/initialized" });
    expect(await proxy.call("read")).toEqual(RAN);
    const posts = server.seen.filter(({ what }) => what !== "GET");
    expect(posts.map(({ what }) => what)).toEqual(["initialize", "notifications/initialized", "tools/call"]);
    expect(posts[2].headers).toMatchObject({
      "mcp-session-id": "1",
      "mcp-protocol-version": "2025-06-18",
      "x-team": "a",
      authorization: "Bearer t",
    });
    expect(JSON.stringify(server.seen)).not.toContain("sayso1");
  });

  test("relays what the server says unasked", async () => {
    await expect.poll(() => server.announce).toBeDefined();
    server.announce.write(`data: ${rpc({ method: "notifications/tools/list_changed" })}\n\n`);
    await expect.poll(() => proxy.messages.at(-1).method).toBe("notifications/tools/list_changed");
  });

  test("opens one new session when the old one is gone, and each call runs once", async () => {
    server.session++;
    expect(await Promise.all(["a", "b", "c"].map((how) => proxy.call("read", { how })))).toEqual([RAN, RAN, RAN]);
    expect(server.ran.slice(-3).sort()).toEqual(["a", "b", "c"]);
    expect(server.session).toBe(3);
  });

  test.each([
    ["dies", /may or may not have run/],
    ["ends its stream", /without an answer.*may or may not have run/],
    [502, /HTTP 502.*may or may not have run/],
    [200, /HTTP 200.*may or may not have run/],
    [401, /--header.*did not run/],
    [307, /--url \/moved.*did not run/],
    ["blames nobody", /Bad request/],
    ["resumes", /^ran$/],
    ["pretty", /^ran$/],
  ])("law 3: a call is answered and never sent again: %s", async (how, answer) => {
    const result = await proxy.call("read", { how });
    expect(result.message ?? textOf(result)).toMatch(answer);
    expect(server.ran.filter((ran) => ran === how)).toHaveLength(1);
  });

  test("reports an approved call that was cut off as unknown", async () => {
    const result = proxy.call("cut", { how: "dies" });
    const { id } = await requestFor(owner, agent, "cut");
    await owner.approve(id);
    await result;
    await expect.poll(() => owner.request(id)).toMatchObject({ outcome: "unknown" });
  });

  test("cancels a modern call by hanging up", async () => {
    proxy.send({ id: 2, method: "tools/call", params: { name: "read", arguments: { how: "hangs" }, _meta: MODERN } });
    await expect.poll(() => server.ran).toContain("hangs");
    proxy.send({ method: "notifications/cancelled", params: { requestId: 2 } });
    await expect.poll(() => server.hungUp).toBe(1);
    expect(server.seen.at(-1)).toMatchObject({ what: "tools/call", headers: { "mcp-name": "read" } });
  });

  test("ends the session when the client leaves", async () => {
    proxy.child.stdin.end();
    expect(await proxy.exited).toBe(0);
    expect(server.seen.at(-1).what).toBe("DELETE");
  });

  test("finds a tool's mirrored headers when the client never listed the tools", async () => {
    const unlisted = new RawProxy(agent, ["--url", await serveSdk(() => {})]);
    expect(textOf(await unlisted.call("read", { region: "=?base64?x?=" }, { _meta: MODERN }))).toBe(
      "read =?base64?x?=",
    );
  });

  test("says that a call did not run when the server cannot be reached", async () => {
    const stranded = new RawProxy(agent, ["--url", `http://127.0.0.1:${await freePort()}/secret`]);
    expect((await stranded.call("read")).message).toMatch(
      /:\d+ cannot be reached \(ECONNREFUSED\)\. The call did not run/,
    );
  });
});

describe("--listen", async () => {
  const TOKEN = "a token of some length";
  const server = await sessionServer();
  const beforeChild = new RawProxy(agent, ["--listen", "0", "--", ...MOCK]);
  const beforeUrl = new RawProxy(agent, ["--listen", "0", "--allow-host", "mcp.test", "--url", server.url], {
    SAYSO_LISTEN_TOKEN: TOKEN,
  });

  async function post(proxy, body, headers = {}, { signal, method = "POST" } = {}) {
    const authorization = `Bearer ${TOKEN}`;
    const sent = request(await proxy.listeningAt(), {
      method,
      signal,
      headers: { "content-type": "application/json", authorization, ...headers },
    });
    const [response] = await once(sent.end(body), "response");
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }

  const modernCall = (name, args, meta) => [
    rpc({ id: 1, method: "tools/call", params: { name, arguments: args, _meta: { ...MODERN, ...meta } } }),
    { "mcp-method": "tools/call", "mcp-name": name, "mcp-protocol-version": "2026-07-28" },
  ];

  test("is on loopback", async () => {
    expect(await beforeChild.listeningAt()).toMatch(/^http:\/\/127\.0\.0\.1:/);
  });

  test.each([
    [{ host: "evil.test" }, 403],
    [{ host: "localhost.evil.test" }, 403],
    [{ host: "evil.test@localhost" }, 403],
    [{ origin: "https://evil.test" }, 403],
    [{ origin: "null" }, 403],
    [{ "content-type": "text/plain" }, 415],
    [{ "content-type": "application/json; charset=utf-7" }, 415],
    [{ "content-type": "application/json; charset=utf-8; charset=utf-16" }, 415],
    [{ "mcp-name": "erase" }, 400],
    [{ "mcp-method": "ping" }, 400],
  ])("turns away %j", async (headers, status) => {
    const [body, mirrored] = modernCall("read", { how: "turned away" });
    for (const proxy of [beforeChild, beforeUrl])
      expect((await post(proxy, body, { ...mirrored, ...headers })).status).toBe(status);
    expect([beforeChild.server.text(), server.ran]).toEqual(["", []]);
  });

  test("demands its token, and keeps it from the server", async () => {
    const [body, mirrored] = modernCall("read", {});
    for (const authorization of ["", "Bearer wrong", TOKEN])
      expect((await post(beforeUrl, body, { ...mirrored, authorization })).status).toBe(401);
    expect(server.seen).toEqual([]);
    expect((await post(beforeUrl, body, { ...mirrored, host: "mcp.test" })).text).toContain("ran");
    expect(server.seen[0].headers).not.toHaveProperty("authorization");
  });

  test.each(["application/json;charset=UTF-8", 'Application/JSON; charset="utf-8"'])("takes %s", async (type) => {
    const [body, mirrored] = modernCall("read", {});
    expect((await post(beforeUrl, body, { ...mirrored, "content-type": type })).text).toContain("ran");
  });

  test("checks a modern request on behalf of a stdio server", async () => {
    const proxy = new RawProxy(agent, ["--listen", "0", "--", ...SDK_SERVER]);
    const [body, mirrored] = modernCall("read", { region: "é" });
    const complete = { ...mirrored, "mcp-param-region": "=?base64?w6k=?=" };
    const codeOf = async (...request) => JSON.parse((await post(proxy, ...request)).text).error?.code;
    expect(await codeOf(body, complete)).toBeUndefined();
    expect(await codeOf(body, mirrored)).toBe(-32020);
    expect(await codeOf(body, { ...complete, "mcp-param-region": "e" })).toBe(-32020);
    expect(
      await codeOf(body.replace("2026-07-28", "2099-01-01"), { ...complete, "mcp-protocol-version": "2099-01-01" }),
    ).toBe(-32022);
    expect(await codeOf(rpc({ id: 1, method: "tools/call", params: { name: "read" } }), mirrored)).toBe(-32602);
    expect(proxy.server.messages()).toHaveLength(1);
  });

  test("refuses a call in a batch", async () => {
    expect(await post(beforeUrl, `[${modernCall("erase", { how: "batch" })[0]}]`)).toMatchObject({ status: 400 });
    expect(server.ran).not.toContain("batch");
  });

  test("keeps apart clients that use the same id, and a caller that hangs up never claims", async () => {
    for (const [n, proxy] of [beforeChild, beforeUrl].entries()) {
      const leaving = new AbortController();
      const gone = post(proxy, ...modernCall(`gone${n}`, {}), { signal: leaving.signal });
      const stays = post(proxy, ...modernCall(`stays${n}`, {}, { progressToken: "p" }));
      const requests = [await requestFor(owner, agent, `gone${n}`), await requestFor(owner, agent, `stays${n}`)];
      leaving.abort();
      await expect(gone).rejects.toThrow();
      await expect.poll(() => owner.request(requests[0].id)).toMatchObject({ callerWaiting: false });
      await owner.approve(...requests.map(({ id }) => id));
      expect((await stays).text).toMatch(/"progressToken":"p".*"id":1,.*ran/s);
      expect(await owner.request(requests[0].id)).toMatchObject({ state: "approved" });
    }
  });

  test("law 3: answers once when the remote server dies in a call", async () => {
    expect((await post(beforeUrl, ...modernCall("read", { how: "dies" }))).text).toMatch(/may or may not have run/);
    expect(server.ran.filter((how) => how === "dies")).toHaveLength(1);
  });

  test("gives each session a process, which ends with it", async () => {
    const initialize = JSON.stringify(
      { jsonrpc: "2.0", id: 1, method: "initialize", params: { _meta: { act: { facts: true } } } },
      null,
      2,
    );
    const [one, two] = [await post(beforeChild, initialize), await post(beforeChild, initialize)];
    const pidOf = ({ text }) => JSON.parse(textOf(JSON.parse(text).result)).pid;
    const session = { "mcp-session-id": one.headers["mcp-session-id"] };
    const ping = rpc({ id: 2, method: "ping" });
    expect(pidOf(one)).not.toBe(pidOf(two));
    expect([(await post(beforeChild, ping, session)).status, (await post(beforeChild, ping)).status]).toEqual([
      200, 400,
    ]);
    await post(beforeChild, undefined, session, { method: "DELETE" });
    expect((await post(beforeChild, ping, session)).status).toBe(404);
    await expect.poll(() => isAlive(pidOf(one))).toBe(false);
  });
});
