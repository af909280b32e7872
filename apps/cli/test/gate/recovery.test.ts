// What a hook does while the service is slow, restarts or goes back in time. Everything runs as its own process.
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { runSayso, ServiceProcess, scratchFolder } from "@sayso/testkit";
import { describe, test } from "vitest";
import { bash, MANDATE, userOf } from "./support.ts";

const NO_WAIT = { env: { SAYSO_HOLD_MAX_S: "0" } };
const ALLOWED = { decision: "allow" };
const REWRITTEN = /history_rewritten/;

async function setUp(onTestFinished, mandate = MANDATE) {
  const service = await ServiceProcess.launch();
  onTestFinished(() => service.stop("SIGKILL"));
  const owner = await service.enrolOwner();
  const agent = await owner.createAgent("Coder", mandate);
  return { service, owner, agent, user: userOf(agent) };
}

async function acknowledge(owner) {
  await owner.signIn();
  await owner.sign({ type: "restore" });
}

function dayAhead() {
  const file = join(scratchFolder(), "clock.cjs");
  writeFileSync(file, "const now = Date.now; Date.now = () => now() + 24 * 3600_000;");
  return { NODE_OPTIONS: `--require ${file}` };
}

describe.skipIf(process.platform === "win32").concurrent("a hook", () => {
  test("that waits for no person still waits for a slow service", async ({ expect, onTestFinished }) => {
    const { service, user } = await setUp(onTestFinished);
    await user.hook(bash("git status"));
    service.child.kill("SIGSTOP");
    const asked = user.hook(bash("git status"), NO_WAIT);
    await sleep(4500);
    service.child.kill("SIGCONT");
    expect(await asked).toMatchObject(ALLOWED);
  });

  test("rides out a restart", async ({ expect, onTestFinished }) => {
    const { service, user } = await setUp(onTestFinished);
    await user.hook(bash("git status"));
    await service.stop();
    const asked = user.hook(bash("git status"));
    await sleep(6500);
    await service.start();
    expect(await asked).toMatchObject(ALLOWED);
  });

  test("law 3: shows a service that its disk was rolled back, which voids the approval", async ({
    expect,
    onTestFinished,
  }) => {
    const { service, owner, agent, user } = await setUp(onTestFinished);
    const deploy = (who) => who.hook(bash("deploy"), NO_WAIT);
    const [id] = /req_\w+/.exec((await deploy(user)).reason);
    await owner.approve(id);
    const snapshot = scratchFolder();
    await service.stop();
    cpSync(service.dataDir, snapshot, { recursive: true });
    await service.start();
    expect(await deploy(user)).toMatchObject(ALLOWED);
    await service.stop();
    rmSync(service.dataDir, { recursive: true });
    cpSync(snapshot, service.dataDir, { recursive: true });
    await service.start();

    expect((await user.hook(bash("git status"))).reason).toMatch(REWRITTEN);
    expect((await deploy(userOf(agent))).decision).toBe("deny");
    await acknowledge(owner);
    expect(await owner.request(id)).toMatchObject({ closure: "restored" });
    expect(await user.hook(bash("git status"))).toMatchObject(ALLOWED);
  });

  test("recovers from a restore although a call was made with the clocks a day ahead, and spends no limit", async ({
    expect,
    onTestFinished,
  }) => {
    const limited = { ...MANDATE.rules[0], limit: { per: "7d", calls: 2 } };
    const { service, owner, user } = await setUp(onTestFinished, { ...MANDATE, rules: [limited] });
    const status = (options = NO_WAIT) => user.hook(bash("git status"), options);
    const backup = join(scratchFolder(), "backup");
    await runSayso(["backup", backup], { env: service.env });
    const wrongClock = dayAhead();
    Object.assign(service.env, wrongClock);
    await service.restart();
    expect(await status({ env: wrongClock })).toMatchObject(ALLOWED);
    await service.stop();
    delete service.env.NODE_OPTIONS;
    await runSayso(["restore", backup], { env: service.env });
    await service.start();

    for (const _ of [1, 2]) expect((await status()).reason).toMatch(REWRITTEN);
    await acknowledge(owner);
    const decisions = [await status(), await status(), await status()].map(({ decision }) => decision);
    expect(decisions).toEqual(["allow", "allow", "deny"]);
  });
});
