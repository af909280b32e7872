import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { settingsFile } from "@sayso/client";
import { freePort, runSayso, SAYSO_MCP, ServiceProcess, scratchFolder, startProgram } from "@sayso/testkit";
import { Middlebox } from "@sayso/testkit/middlebox";
import { afterAll, describe, expect, test } from "vitest";
import {
  eventually,
  isAlive,
  MANDATE,
  MOCK,
  RawProxy,
  recording,
  requestFor,
  stopProxies,
  textOf,
} from "./support/proxy.ts";

const service = await ServiceProcess.launch();
const owner = await service.enrolOwner();
const agent = await owner.createAgent("Agent", MANDATE);
afterAll(() => stopProxies().then(() => service.stop()));

const factsOf = async (proxy) => JSON.parse(textOf(await proxy.call("read", { facts: true })));

describe.concurrent("the server's process", () => {
  test("gets its arguments as typed, and every variable but ours", async () => {
    const args = ["--name", "x", "--help", "--url", "--", "C:\\My Files\\a&b", '"$HOME"', ""];
    const env = { API_TOKEN: "t", HTTPS_PROXY: "p", sayso_key: "k" };
    const facts = await factsOf(new RawProxy(agent, ["--", ...MOCK, ...args], env));
    expect(facts.args).toEqual(args);
    expect(facts.env.sort()).toEqual(["API_TOKEN", "HOME", "HTTPS_PROXY", "PATH", "RECORD"]);
  });

  test("is named when it is missing", async () => {
    const proxy = new RawProxy(agent, ["--", "no-such-server"]);
    expect(await proxy.exited).toBe(127);
    expect(proxy.stderr).toMatch(/"no-such-server" cannot be started.*not found/);
  });

  test.for(["leaves", "sends SIGTERM"])(
    "ends, behind a shell and ignoring EOF and SIGTERM, when the client %s",
    async (how) => {
      const proxy = new RawProxy(agent, ["--", "sh", "-c", '"$0" "$1"; true', ...MOCK], { STUBBORN: "1" });
      const { pid } = await factsOf(proxy);
      expect(isAlive(pid)).toBe(true);
      if (how === "leaves") for (const pipe of proxy.child.stdio) pipe.destroy();
      else proxy.child.kill();
      expect(await proxy.exited).toBe(0);
      await eventually(() => expect(isAlive(pid)).toBe(false));
    },
  );

  test("ends, behind a shell and ignoring EOF and SIGTERM, when the proxy gets SIGKILL", async () => {
    const proxy = new RawProxy(agent, ["--", "sh", "-c", '"$0" "$1"; true', ...MOCK], { STUBBORN: "1" });
    const { pid } = await factsOf(proxy);
    proxy.child.kill("SIGKILL");
    await eventually(() => expect(isAlive(pid)).toBe(false));
  });

  test("has every open request answered when it dies", async () => {
    const proxy = new RawProxy(agent);
    const held = proxy.call("orphan");
    await requestFor(owner, agent, "orphan");
    const open = proxy.request("resources/read", { _meta: { act: { silent: true } } });
    expect((await proxy.call("read", { exit: 3 })).message).toMatch(/exit code 3.*may or may not have run/);
    expect((await open).error.message).toContain("exit code 3");
    expect(textOf(await held)).toMatch(/^Action NOT executed: /);
    expect(await proxy.exited).toBe(3);
  });

  test("has its last large answer delivered whole after the input has ended", async () => {
    const child = startProgram(SAYSO_MCP, ["--name", "test", "--", ...MOCK], {
      env: { ...agent.env, ...recording().env },
    });
    const call = (id, name) =>
      JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: { size: 5e6 } } });
    child.stdin.end(`${call(1, "piped")}\n${call(2, "read")}`);
    const answers = (await text(child.stdout))
      .trim()
      .split("\n")
      .map(JSON.parse)
      .sort((a, b) => a.id - b.id);
    expect(textOf(answers[0].result)).toMatch(/^Action NOT executed: waiting for the owner's approval/);
    expect(textOf(answers[1].result)).toHaveLength(5e6);
  });

  test.for(["service is down", "key is missing"])(
    "law 1: lists its tools but runs none while the %s",
    async (trouble) => {
      const env = { SAYSO_URL: `http://127.0.0.1:${await freePort()}`, SAYSO_HOLD_MAX_S: "0" };
      const proxy = new RawProxy(agent, undefined, trouble === "key is missing" ? { ...env, SAYSO_KEY: "" } : env);
      expect(await proxy.request("tools/list")).toHaveProperty("result");
      expect(textOf(await proxy.call("read"))).toMatch(/^Action NOT executed: .*SAYSO_(URL|KEY)/);
      expect(proxy.ran("read")).toEqual([]);
      expect(proxy.stderr).toContain("blocked");
    },
  );

  test("law 1: runs nothing whose receipt could not be stored", async () => {
    const box = await Middlebox.before(service.url);
    const problem = {
      type: "about:blank",
      title: "",
      status: 503,
      code: "storage_failed",
      detail: "The disk is full.",
    };
    box.onDecision = ({ response }) => void response.writeHead(503).end(JSON.stringify(problem));
    const proxy = new RawProxy(agent, undefined, { SAYSO_URL: box.url, SAYSO_HOLD_MAX_S: "0" });
    expect(textOf(await proxy.call("read"))).toMatch(/^Action NOT executed: The disk is full/);
    expect(proxy.ran("read")).toEqual([]);
    box.close();
  });
});

describe("law 3: one approval, one run", () => {
  test("50 retries racing through five proxies", async () => {
    const proxies = Array.from({ length: 5 }, () => new RawProxy(agent, undefined, { SAYSO_HOLD_MAX_S: "0" }));
    await Promise.all(proxies.map((proxy) => proxy.request("ping")));
    const first = await proxies[0].call("race", { a: 1, b: 2 });
    expect(textOf(first)).toMatch(
      /^Action NOT executed: waiting for the owner's approval\.\n.*\/requests\/req_.*\n.*retry the same call/,
    );
    await owner.approve(first._meta["sayso/refusal"].request.id);
    const retry = (_, n) => proxies[n % 5].call("race", { b: 2, a: 1 }, { _meta: { progressToken: n } });
    const results = await Promise.all(Array.from({ length: 50 }, retry));
    expect(results.filter(({ isError }) => !isError)).toHaveLength(1);
    expect(proxies.flatMap((proxy) => proxy.ran("race"))).toHaveLength(1);
  });

  test("50 calls that wait when the approval comes", async () => {
    const proxy = new RawProxy(agent);
    const results = Promise.all(Array.from({ length: 50 }, () => proxy.call("crowd")));
    await expect.poll(() => proxy.stderr.match(/Waiting/g)).toHaveLength(50);
    await owner.approve((await requestFor(owner, agent, "crowd")).id);
    expect((await results).filter(({ _meta }) => _meta?.["sayso/refusal"].code === "approval_used")).toHaveLength(49);
    expect(proxy.ran("crowd")).toHaveLength(1);
  });

  test("a crash during a hold, and another between approval and retry", async () => {
    const proxy = new RawProxy(agent);
    const waiting = proxy.call("during");
    await requestFor(owner, agent, "during");
    await owner.approve(await agent.hold({ server: "test", tool: "between" }));
    await service.restart("SIGKILL");
    await owner.approve((await requestFor(owner, agent, "during")).id);
    expect([textOf(await waiting), textOf(await proxy.call("between"))]).toEqual(["ran", "ran"]);
    await service.restart();
    proxy.send({ id: 1, method: "tools/call", params: { name: "between" } });
    await requestFor(owner, agent, "between");
    expect([proxy.ran("during").length, proxy.ran("between").length]).toEqual([1, 1]);
  });
});

test("a restored backup blocks a proxy that saw further, until an admin acknowledges it with a passkey", async () => {
  const proxy = new RawProxy(agent);
  const backup = join(scratchFolder(), "backup");
  expect(await runSayso(["backup", backup], { env: service.env })).toMatchObject({ code: 0 });
  await owner.signMandate(agent.id, { ...MANDATE, name: "Signed after the backup" });
  for (const _ of [1, 2, 3]) expect(textOf(await proxy.call("read"))).toBe("ran");
  await service.stop();
  expect(await runSayso(["restore", backup, "--yes"], { env: service.env })).toMatchObject({ code: 0 });
  await service.start();
  expect(textOf(await proxy.call("read"))).toMatch(/^Action NOT executed: .*admin must acknowledge.*history_rewritten/);
  await owner.signIn();
  await owner.sign({ type: "restore" });
  expect((await Promise.all([1, 2, 3].map(() => proxy.call("read")))).map(textOf)).toEqual(["ran", "ran", "ran"]);
});

test("a running proxy takes up a rotated key once it is saved, as its refusal advises", async () => {
  const [rotated, HOME] = [await owner.createAgent("Rotated", MANDATE), scratchFolder()];
  const save = (key) => writeFileSync(settingsFile({ HOME }), JSON.stringify({ v: 1, url: service.url, key }));
  mkdirSync(dirname(settingsFile({ HOME })), { recursive: true });
  save(rotated.key);
  const proxy = new RawProxy(rotated, undefined, { HOME, SAYSO_KEY: "", SAYSO_URL: "" });
  expect(textOf(await proxy.call("read"))).toBe("ran");
  const { key } = await owner.post(`/v1/agents/${rotated.id}/key`);
  expect(textOf(await proxy.call("read"))).toContain("sayso connect");
  save(key);
  expect(textOf(await proxy.call("read"))).toBe("ran");
});
