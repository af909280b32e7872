import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { startService } from "@sayso/server/testing";
import { freePort } from "@sayso/testkit";
import { afterAll, describe, expect, test } from "vitest";
import { serveSdk, stopServers } from "./support/http-servers.ts";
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
import { RAN, rpc, sessionServer } from "./support/session-server.ts";

const service = await startService();
const owner = await service.enrolOwner();
const agent = await owner.createAgent("Agent", MANDATE);
afterAll(() =>
  stopProxies()
    .then(stopServers)
    .then(() => service.stop()),
);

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
    [401, /--header.*may or may not have run/],
    [403, /credentials.*may or may not have run/],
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

describe("a server that works without the proxy works behind it", () => {
  async function opened(url, args = [], env = {}) {
    const proxy = new RawProxy(agent, ["--url", url, ...args], env);
    await proxy.request("initialize", {});
    return proxy;
  }

  test("it gets a User-Agent, an empty header, and no header for an unset variable", async () => {
    const server = await sessionServer();
    const pairs = ["X-Team=SAYSO_HEADER_1", "X-Unset=UNSET", "X-Blank=BLANK"];
    const flags = pairs.flatMap((pair) => ["--header-env", pair]);
    const proxy = await opened(server.url, flags, { SAYSO_HEADER_1: "", BLANK: " " });
    const [{ headers }] = server.seen;
    expect(headers).toMatchObject({ "user-agent": expect.stringMatching(/^sayso-mcp\/\d/), "x-team": "" });
    expect([headers["x-unset"], headers["x-blank"]]).toEqual([undefined, undefined]);
    expect(proxy.stderr).toContain("UNSET is not set");
    await opened(server.url, ["--header", "User-Agent: mine"]);
    expect(server.seen.at(-1).headers["user-agent"]).toBe("mine");
  });

  test.each([301, 307, 308])("a %i within the origin is followed, with the credentials", async (status) => {
    const intercept = ({ url, headers }, response) =>
      url === "/mcp" && response.writeHead(status, { location: `http://${headers.host}/mcp/` }).end();
    const server = await sessionServer({ intercept });
    const proxy = await opened(server.url.replace("//", "//me:secret@"));
    expect(await proxy.call("read", { how: "moved" })).toEqual(RAN);
    expect(server.ran).toEqual(["moved"]);
    expect(server.seen.at(-1).headers.authorization).toBe(`Basic ${btoa("me:secret")}`);
  });

  test("no redirect takes a request to another origin, repeats a call that may have run, or goes on for ever", async () => {
    const [server, other] = [await sessionServer(), await sessionServer()];
    const proxy = await opened(server.url, ["--header", "X-Key: secret"]);
    const told = async (how, location) => (await proxy.call("read", { how, location })).message;
    expect(await told(307, other.url)).toContain(`--url ${other.url} The call did not run.`);
    expect(other.seen).toEqual([]);
    for (const status of [302, 303]) expect(await told(status, "/mcp")).toContain("may or may not have run");
    expect(server.ran).toEqual([307, 302, 303]);
    expect(await told(308, "/mcp")).toContain("HTTP 308");
  });

  test("a 401 for a lost session opens one new session, and each call runs once", async () => {
    const server = await sessionServer({ lostStatus: 401 });
    const proxy = await opened(server.url);
    server.session++;
    expect(await Promise.all(["a", "b"].map((how) => proxy.call("read", { how })))).toEqual([RAN, RAN]);
    expect([server.ran.sort(), server.session]).toEqual([["a", "b"], 3]);
  });

  test("a 401 for the credentials is named as that, and the proxy recovers with the server", async () => {
    let refusing = false;
    const server = await sessionServer({
      intercept: (_request, response) => refusing && response.writeHead(401).end(),
    });
    const proxy = await opened(server.url);
    refusing = true;
    expect((await proxy.call("read")).message).toMatch(/HTTP 401.*credentials.*did not run/);
    refusing = false;
    expect(await proxy.call("read")).toEqual(RAN);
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

  test("reports an approved call whose own tool answered 401 as unknown", async () => {
    const answer = post(beforeUrl, ...modernCall("passes", { how: 401 }));
    const { id } = await requestFor(owner, agent, "passes");
    await owner.approve(id);
    await answer;
    await expect.poll(() => owner.request(id)).toMatchObject({ outcome: "unknown" });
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
