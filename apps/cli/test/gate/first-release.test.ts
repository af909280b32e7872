// The client package of the first release, against today's service. It is not in this repository.
import { execFile, execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { startService } from "@sayso/server/testing";
import { runSayso, scratchEnvironment, scratchFolder } from "@sayso/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { MOCK, RawProxy, requestFor, stopProxies, textOf } from "../proxy/support/proxy.ts";
import { bash, MANDATE, userOf } from "./support.ts";

const PACKAGE = join(import.meta.dirname, "../../../../../shared/releases/sayso-client-1.tgz");
const NO_WAIT = { SAYSO_HOLD_MAX_S: "0" };
const RULES = { ...MANDATE, rules: [...MANDATE.rules, { id: "erase", effect: "deny", tool: "erase" }] };
const UPGRADE = /too old.*language 2.*npm install.*sayso-client\.tgz.*client_too_old/s;

describe.skipIf(!existsSync(PACKAGE))("the first release's client", () => {
  const folder = scratchFolder();
  const released = (file) => join(folder, "package/dist", file);
  let service: Awaited<ReturnType<typeof startService>>;
  let owner: Awaited<ReturnType<typeof service.enrolOwner>>;

  beforeAll(async () => {
    execFileSync("tar", ["-xzf", PACKAGE, "-C", folder]);
    service = await startService();
    owner = await service.enrolOwner();
  });
  afterAll(async () => {
    await stopProxies();
    await service.stop();
  });

  const oldUser = (agent) => userOf(agent, { program: released("sayso.cjs") });
  const oldProxy = (agent) => new RawProxy(agent, ["--", ...MOCK], {}, released("sayso-mcp.cjs"));
  const requestIn = (text) => /req_\w+/.exec(text)[0];

  async function attempts(agent, ...tools) {
    const program = `import { createSayso } from "${pathToFileURL(released("library/client.js"))}";
      const sayso = createSayso({ holdSeconds: 0 });
      const results = [];
      for (const tool of ${JSON.stringify(tools)}) results.push(await sayso.attempt(tool, {}, () => "ran"));
      await sayso.close();
      console.log(JSON.stringify(results));`;
    const env = scratchEnvironment(agent.env);
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program], { env });
    return JSON.parse(stdout);
  }

  test("its proxy allows, denies, and runs an approver's edit", async () => {
    const agent = await owner.createAgent("Proxy", RULES);
    const proxy = oldProxy(agent);
    await proxy.call("read", {});
    expect(textOf(await proxy.call("erase", {}))).toMatch(/^Action NOT executed: /);
    const held = proxy.call("pay", { amount: 90 });
    const { id } = await requestFor(owner, agent);
    await owner.sign({ type: "approval", requestIds: [id], editedArguments: { amount: 9 } });
    await held;
    expect(proxy.ran("read")).toHaveLength(1);
    expect(proxy.ran("erase")).toEqual([]);
    expect(proxy.ran("pay")).toMatchObject([{ params: { arguments: { amount: 9 } } }]);
    await expect.poll(() => owner.request(id)).toMatchObject({ outcome: "ok" });
  });

  test("its library allows, denies, and runs an approval once", async () => {
    const agent = await owner.createAgent("Library", RULES);
    const [read, erase, pay] = await attempts(agent, "read", "erase", "pay");
    expect([read.value, erase.code, pay.code]).toEqual(["ran", "denied_by_mandate", "pending"]);
    await owner.approve(pay.request.id);
    expect(await attempts(agent, "pay", "pay")).toMatchObject([{ by: "approval" }, { code: "pending" }]);
  });

  test("its hook and today's share one state folder, and each other's requests", async () => {
    const agent = await owner.createAgent("Hook", RULES);
    const old = oldUser(agent);
    const current = userOf(agent, { HOME: old.HOME });
    for (const [asker, retrier] of [
      [old, current],
      [current, old],
    ]) {
      expect(await asker.hook(bash("git status"))).toMatchObject({ decision: "allow" });
      expect(await asker.hook(bash("rm x"))).toMatchObject({ decision: "deny" });
      await owner.approve(requestIn((await asker.hook(bash("deploy"), { env: NO_WAIT })).reason));
      expect(await retrier.hook(bash("deploy"), { env: NO_WAIT })).toMatchObject({ decision: "allow" });
    }
  });

  test("today's client notices a rollback by what that one noted, and both follow the acknowledgement", async () => {
    const own = await startService();
    const admin = await own.enrolOwner();
    const agent = await admin.createAgent("Hook", RULES);
    const backup = join(scratchFolder(), "backup");
    await runSayso(["backup", backup], { env: own.env });
    const [upgraded, unchanged] = [oldUser(agent), oldUser(agent)];
    for (const user of [upgraded, upgraded, upgraded, unchanged]) await user.hook(bash("git status"));
    await own.stop();
    await runSayso(["restore", backup], { env: own.env });
    const restored = await startService({ ...own.env, SAYSO_PORT: new URL(own.url).port });
    try {
      const users = [userOf(agent, { HOME: upgraded.HOME }), unchanged];
      for (const user of users) expect((await user.hook(bash("git status"))).reason).toContain("history_rewritten");
      await admin.signIn();
      await admin.sign({ type: "restore" });
      for (const user of users) expect(await user.hook(bash("git status"))).toMatchObject({ decision: "allow" });
    } finally {
      await restored.stop();
    }
  });

  test("under a mandate for several agents it is told how to upgrade, and today's client checks that mandate", async () => {
    const agents = [await owner.createAgent("Fleet 1", RULES), await owner.createAgent("Fleet 2")];
    const old = oldUser(agents[0]);
    await old.hook(bash("git status"));
    await owner.sign({ type: "mandate", agentIds: agents.map(({ id }) => id), mandate: RULES });
    expect(await userOf(agents[0], { HOME: old.HOME }).hook(bash("git status"))).toMatchObject({ decision: "allow" });
    expect((await old.hook(bash("git status"))).reason).toMatch(
      /too old.*several agents.*npm install.*client_too_old/s,
    );
  });

  test("under a language 2 mandate each way in is told how to upgrade, also once today's client has read it", async () => {
    const agent = await owner.createAgent("Upgrading", RULES);
    const [old, running] = [oldUser(agent), oldProxy(agent)];
    await old.hook(bash("git status"));
    await running.call("read", {});
    await owner.signMandate(agent.id, { ...RULES, language: 2 });

    expect((await old.hook(bash("git status"))).reason).toMatch(UPGRADE);
    expect((await attempts(agent, "read"))[0].message).toMatch(UPGRADE);
    for (const proxy of [running, oldProxy(agent)]) expect(textOf(await proxy.call("read", {}))).toMatch(UPGRADE);
    expect(await userOf(agent, { HOME: old.HOME }).hook(bash("git status"))).toMatchObject({ decision: "allow" });
    expect((await old.hook(bash("git status"))).reason).toMatch(UPGRADE);
  });
});
