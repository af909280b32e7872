import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { promisify } from "node:util";
import { startService } from "@sayso/server/testing";
import { freePort, runSayso, scratchEnvironment } from "@sayso/testkit";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { ADDRESS, companyNetwork } from "./support/company-network.ts";
import { stopServers } from "./support/http-servers.ts";
import { MANDATE, RawProxy, requestFor, stopProxies } from "./support/proxy.ts";
import { RAN, sessionServer } from "./support/session-server.ts";

const service = await startService();
const owner = await service.enrolOwner();
const agent = await owner.createAgent("Agent", MANDATE);
const network = await companyNetwork();
const server = await sessionServer();
const url = await network.publish(server.url, "mcp.test");
const SAYSO_URL = await network.publish(service.url, "sayso.test");
afterAll(async () => {
  await stopProxies();
  network.close();
  stopServers();
  await service.stop();
});

async function callThrough(address, env) {
  const proxy = new RawProxy(agent, ["--url", address], { ...network.env, ...env });
  await proxy.request("initialize", {});
  return proxy.call("read");
}

test("a held call reaches Sayso and its server through the proxy, under a private authority", async () => {
  const proxy = new RawProxy(agent, ["--url", url], { ...network.env, SAYSO_URL });
  await proxy.request("initialize", {});
  const result = proxy.call("pay");
  await owner.approve((await requestFor(owner, agent, "pay")).id);
  expect(await result).toEqual(RAN);
  expect(new Set(network.tunnels)).toEqual(new Set([new URL(url).host, new URL(SAYSO_URL).host]));
  await expect.poll(() => network.upgrades).toContain("sayso.test");
  expect(server.seen.at(-1).headers).not.toHaveProperty("proxy-authorization");
  proxy.child.stdin.end();
  expect(await proxy.exited).toBe(0);
});

test("a library's open tunnels do not keep its program alive", async () => {
  const program = `const { createSayso } = await import(process.argv[1]);
    const read = createSayso({ server: "test" }).guard("read", () => console.log("ran"));
    for (const _ of [1, 2, 3]) await read({});`;
  const library = new URL("../../../../dist/library/client.js", import.meta.url).href;
  const env = scratchEnvironment({ ...agent.env, ...network.env, SAYSO_URL });
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program, library], {
    env,
  });
  expect(stdout).toBe("ran\n".repeat(3));
});

test("loopback is reached directly", async () => {
  network.tunnels.length = 0;
  expect(await callThrough(await network.publish(server.url, "127.0.0.1"))).toEqual(RAN);
  expect(network.tunnels).toEqual([]);
});

test("a host with only an address must have a certificate for that address", async () => {
  expect(await callThrough(await network.publish(server.url, ADDRESS))).toEqual(RAN);
  const impostor = await network.publish(server.url, ADDRESS, "localhost");
  expect((await callThrough(impostor)).message).toMatch(/ALTNAME_INVALID.*did not run/);
});

test.each([
  ["no authority", { NODE_EXTRA_CA_CERTS: "" }, "name its PEM file in NODE_EXTRA_CA_CERTS"],
  ["a wrong password", { HTTPS_PROXY: `http://me:hunter2@${network.proxyHost}` }, "user name and password"],
  ["a dead proxy", { HTTPS_PROXY: `127.0.0.1:${await freePort()}` }, "ECONNREFUSED: check HTTPS_PROXY"],
])("%s is named, for a server and for Sayso", async (_name, env, cause) => {
  const { message } = await callThrough(url, env);
  expect(message).toMatch(new RegExp(`${cause}.*did not run`));
  const input = agent.key;
  const { code, stderr } = await runSayso(["connect", SAYSO_URL], { env: { ...network.env, ...env }, input });
  expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
  expect(message + stderr).not.toContain("hunter2");
});

test("the proxy's own error page is not taken for an answer of the server", async () => {
  expect((await callThrough("https://unknown.test/mcp")).message).toMatch(/proxy .* answered HTTP 5.*did not run/);
});

test("a proxy that never answers does not keep sayso-mcp alive", async () => {
  const mute = createServer((socket) => socket.on("error", () => {}).resume());
  await once(mute.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void mute.close());
  const proxy = new RawProxy(agent, ["--url", url], { HTTPS_PROXY: `127.0.0.1:${mute.address().port}` });
  proxy.send({ id: 1, method: "initialize", params: {} });
  await once(mute, "connection");
  expect(await proxy.stop()).toBe(0);
});
