import { mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { startService } from "@sayso/server/testing";
import { freePort, scratchFolder } from "@sayso/testkit";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { requireSafe } from "../../src/login/fetch.ts";
import { loginFile } from "../../src/login/saved-login.ts";
import { Workstation } from "../clients/workstation.ts";
import { companyNetwork } from "../proxy/support/company-network.ts";
import { serve, stopServers } from "../proxy/support/http-servers.ts";
import { MANDATE, RawProxy, stopProxies } from "../proxy/support/proxy.ts";
import { RAN, rpc } from "../proxy/support/session-server.ts";
import { consent, oauthServer, saysoMcp } from "./oauth-server.ts";

const service = await startService();
const agent = await (await service.enrolOwner()).createAgent("Agent", MANDATE);
afterAll(async () => {
  await stopProxies();
  stopServers();
  await service.stop();
});

function proxyTo(url, env, args = []) {
  const proxy = new RawProxy(agent, ["--url", url, ...args], env);
  onTestFinished(() => proxy.stop());
  return proxy;
}

async function signedIn(prepare = () => {}) {
  const [server, env] = [await oauthServer(), { HOME: scratchFolder() }];
  prepare(server);
  expect(await saysoMcp(["login", server.url], env)).toMatchObject({ code: 0, stderr: "" });
  return { server, env, file: loginFile(new URL(server.url), env), proxy: proxyTo(server.url, env) };
}

test("a running proxy names the sign-in, takes it up, and loses it on sign-out", async () => {
  const [server, env] = [await oauthServer(), { HOME: scratchFolder() }];
  const proxy = proxyTo(`${server.url}?key=hunter2`, env);
  const advice = `Run \`sayso-mcp login ${server.url}\` in a terminal, then try again. The call did not run.`;
  expect((await proxy.call("read")).message).toContain(advice);

  const { stdout } = await saysoMcp(["login", server.url], env);
  expect(stdout).toContain("code_challenge_method=S256");
  expect(await proxy.call("read")).toEqual(RAN);
  const file = loginFile(new URL(server.url), env);
  expect([file, dirname(file)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  for (const token of Object.values(JSON.parse(readFileSync(file, "utf8")).tokens))
    expect(stdout + proxy.stderr).not.toContain(token);

  expect(await saysoMcp(["logout", `${server.url}/`], env)).toMatchObject({ code: 0, stderr: "" });
  expect([server.provider.tokens.size, server.provider.grants.size]).toEqual([0, 0]);
  expect((await proxy.call("read")).message).toContain(advice);
  expect(server.shown.at(-1).authorization).toBeUndefined();
});

test("with no browser, behind an outbound proxy, the address is pasted and a stranger's answer is ignored", async () => {
  const network = await companyNetwork();
  onTestFinished(network.close);
  const server = await oauthServer((url) => network.publish(url, "mcp.test"));
  const env = { HOME: scratchFolder(), ...network.env };
  const { code } = await saysoMcp(["login", server.url], env, async (link, keyboard) => {
    const address = await consent(link.replace(new URL(link).origin, server.local));
    const forged = address.replace(/code=[^&]+/, "code=theirs").replace(/state=[^&]+/, "state=guess");
    expect((await fetch(forged)).status).toBe(400);
    keyboard.write(`${forged}\r\n '${address}' \r\n`);
  });
  expect(code).toBe(0);
  server.provider.tokens.clear();
  expect(await proxyTo(server.url, env).call("read")).toEqual(RAN);
});

test("four proxies that find the token dead refresh it once, and each call runs once", async () => {
  const { server, env, proxy } = await signedIn();
  const proxies = [proxy, proxyTo(server.url, env), proxyTo(server.url, env), proxyTo(server.url, env)];
  await Promise.all(proxies.map((each) => each.request("initialize", {})));
  server.provider.tokens.clear();
  const calls = proxies.flatMap((each, at) => ["a", "b"].map((letter) => each.call("read", { how: letter + at })));
  expect(await Promise.all(calls)).toEqual(Array(8).fill(RAN));
  expect([server.provider.refreshes, server.ran.length, new Set(server.ran).size]).toEqual([1, 8, 8]);
});

test("a token near its end is renewed first, past the lock of a killed process", async () => {
  const { server, file, proxy } = await signedIn(({ provider }) => Object.assign(provider, { lifeSeconds: 0.001 }));
  server.provider.lifeSeconds = 3600;
  mkdirSync(`${file}.lock`);
  utimesSync(`${file}.lock`, 1, 1);
  server.shown.length = 0;
  expect(await proxy.call("read")).toEqual(RAN);
  expect(server.shown.map(({ path }) => path)).toEqual(["/token", "/mcp"]);
});

test("law 3: a call whose own tool answered 401 is not sent again", async () => {
  const { server, proxy } = await signedIn();
  expect((await proxy.call("read", { how: "passes on a 401" })).message).toMatch(/HTTP 401.*may or may not have run/);
  expect(server.ran).toEqual(["passes on a 401"]);
});

test("a login outlasts its authorization server's outage, but not a revocation", async () => {
  const { server, proxy } = await signedIn();
  server.provider.tokens.clear();
  server.intercept = ({ path }, response) => path === "/token" && response.status(503).end();
  expect((await proxy.call("read")).message).toMatch(/could not be renewed.*did not run/);
  server.intercept = undefined;
  expect(await proxy.call("read")).toEqual(RAN);
  server.provider.tokens.clear();
  server.provider.grants.clear();
  for (const _ of [1, 2]) expect((await proxy.call("read")).message).toContain("sayso-mcp login");
  expect(server.provider.refreshes).toBe(2);
});

test("a server that refuses every token costs one refresh", async () => {
  const { server, proxy } = await signedIn();
  server.intercept = ({ path }, response) => path === "/mcp" && response.status(401).end();
  for (const _ of [1, 2, 3]) expect((await proxy.call("read")).message).toContain("HTTP 401");
  expect(server.provider.refreshes).toBe(1);
});

test("a token goes to its own server alone, and gives way to the user's header", async () => {
  const { server, env } = await signedIn();
  const other = await oauthServer();
  server.shown.length = 0;
  await proxyTo(other.url, env).call("read");
  await proxyTo(`${server.url}/other`, env).call("read");
  await proxyTo(server.url, env, ["--header", "Authorization: Bearer mine"]).call("read");
  const shown = [...other.shown, ...server.shown].map(({ authorization }) => authorization);
  // A call that gets a 401 is followed by a harmless request, to learn whether it could have run.
  expect(shown).toEqual([undefined, undefined, undefined, "Bearer mine", "Bearer mine"]);
});

test("--listen uses the login for a client that brings no token", async () => {
  const { server, env } = await signedIn();
  const body = rpc({ id: 1, method: "tools/call", params: { name: "read" } });
  const address = await proxyTo(server.url, env, ["--listen", "0"]).listeningAt();
  const post = (more) =>
    fetch(address, { method: "POST", headers: { "content-type": "application/json", ...more }, body });
  expect((await (await post()).json()).result).toEqual(RAN);
  expect((await post({ authorization: "Bearer mine" })).status).toBe(401);
});

test("a missing scope is named, and the next login keeps the earlier ones", async () => {
  const { server, env, proxy } = await signedIn();
  server.requiredScopes = ["write"];
  expect((await proxy.call("read")).message).toContain(`sayso-mcp login ${server.url} --scope write\``);
  expect((await saysoMcp(["login", server.url, "--scope", "write"], env)).stdout).toMatch(/scope=write\+read\b/);
  expect(await proxy.call("read")).toEqual(RAN);
});

test("a declined sign-in, or a damaged file, is named and changes nothing", async () => {
  const { server, env, file, proxy } = await signedIn();
  const decline = async (link) => fetch((await consent(link)).replace(/code=[^&]+/, "error=access_denied"));
  const { code, stderr } = await saysoMcp(["login", server.url], env, decline);
  expect([code, stderr]).toEqual([1, "sayso: The sign-in was declined. (login_failed)\n"]);
  expect(await proxy.call("read")).toEqual(RAN);
  writeFileSync(file, "hunter2");
  expect((await proxy.call("read")).message).toMatch(/^(?!.*hunter2).*Delete it, and sign in again/);
});

test("a client that was registered by hand is used with its port and secret, and remembered", async () => {
  const [server, port] = [await oauthServer(), await freePort()];
  const client = { client_id: "mine", client_secret: "s", redirect_uris: [`http://localhost:${port}/callback`] };
  await server.provider.clientsStore.registerClient(client);
  server.intercept = ({ path }, response) => path === "/register" && response.status(403).end();
  const env = { HOME: scratchFolder() };
  expect((await saysoMcp(["login", server.url], env)).stderr).toContain("give --client-id");
  const flags = ["--client-id", "mine", "--callback-port", `${port}`];
  expect((await saysoMcp(["login", server.url, ...flags], { ...env, SAYSO_OAUTH_CLIENT_SECRET: "s" })).code).toBe(0);
  expect((await saysoMcp(["login", server.url], env)).stdout).toMatch(new RegExp(`mine.*${port}.*Signed in`, "s"));
});

test("client credentials need no person, are used again for a new token, and go only to the issuer", async () => {
  const server = await oauthServer();
  // The SDK's server has no such grant.
  server.intercept = ({ path }, response) =>
    path === "/token" && response.json({ ...server.provider.issue({ scopes: ["read"] }), refresh_token: undefined });
  const env = { HOME: scratchFolder() };
  const login = (...more) =>
    saysoMcp(["login", server.url, "--client-credentials", "--client-id", "ci", ...more], {
      ...env,
      SAYSO_OAUTH_CLIENT_SECRET: "s",
    });
  const tokenRequests = () => server.shown.filter(({ path }) => path === "/token").length;
  expect((await login("--issuer", "https://other.test")).stderr).toContain("belongs to https://other.test");
  expect(tokenRequests()).toBe(0);
  expect(await login("--issuer", server.local)).toMatchObject({ code: 0, stdout: `Signed in to ${server.url}.\n` });
  server.provider.tokens.clear();
  expect(await proxyTo(server.url, env).call("read")).toEqual(RAN);
  expect(tokenRequests()).toBe(2);
});

test("wrap and doctor lead to the sign-in", async () => {
  const { url } = await oauthServer();
  const station = new Workstation({ "~/.cursor/mcp.json": { mcpServers: { api: { url } } } }).install();
  expect((await station.sayso(["wrap"])).stderr).toContain(`sayso-mcp login ${url}`);
  await saysoMcp(["login", url], station.env);
  await station.sayso(["wrap"]);
  expect((await station.sayso(["doctor"])).stdout).toContain("covered by the proxy, and working");
  await saysoMcp(["logout", url], station.env);
  expect((await station.sayso(["doctor"])).stdout).toContain(`sayso-mcp login ${url}`);
});

test.each(["http://auth.test", "https://localhost", "http://127.0.0.1", "file:///x", "javascript:void(0)"])(
  "a remote server cannot send the sign-in to %s",
  (address) => expect(() => requireSafe(new URL(address), new URL("https://mcp.test"))).toThrow("It needs HTTPS"),
);

test("bad input, and a server with no OAuth, are named", async () => {
  const url = await serve((_request, response) => response.writeHead(404).end("<html>"));
  for (const [args, code, cause] of [
    [[], 2, "Name one server"],
    [["mcp.test"], 2, "looks like https://"],
    [[url, "--client-credentials", "--client-id", "a"], 2, "needs SAYSO_OAUTH_CLIENT_SECRET"],
    [[url], 1, "If it has OAuth"],
  ])
    expect(await saysoMcp(["login", ...args], {})).toMatchObject({ code, stderr: expect.stringContaining(cause) });
});
