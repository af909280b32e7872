import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readConfig, restoreBackup, takeBackup } from "@sayso/server/backup";
import { Receiver, startService } from "@sayso/server/testing";
import { scratchFolder } from "@sayso/testkit";
import { expect, onTestFinished, test } from "vitest";
import { call, gateFor, NO_WAIT } from "./support/gates.ts";

const DAY = 24 * 3600 * 1000;
const MANDATE = {
  name: "Test",
  rules: [
    { id: "read", effect: "allow", tool: "read" },
    { id: "pay", effect: "allow", tool: "pay", limit: { per: "24h", calls: 3 } },
  ],
};

async function setUp() {
  const receiver = await Receiver.start();
  const host = await startService({}, receiver.network);
  onTestFinished(async () => {
    await host.stop();
    await receiver.stop();
  });
  const owner = await host.enrolOwner();
  const agent = await owner.createAgent("Agent", MANDATE);

  /** Each call is a new process on the same machine. Gives "ran", or the refusal's code. */
  const machine = (stateFolder = scratchFolder()) => {
    return async (tool) => {
      const gate = gateFor(agent, { stateFolder });
      const ruling = await gate.ask(call(tool), NO_WAIT);
      await gate.close();
      return ruling.run ? "ran" : ruling.code;
    };
  };
  const whileStopped = async (work) => {
    await host.stop();
    await work();
    await host.start();
  };

  /** These give the function that goes back. */
  const snapshot = async () => {
    const copy = scratchFolder();
    await whileStopped(() => cpSync(host.dataDir, copy, { recursive: true }));
    return () =>
      whileStopped(() => {
        rmSync(host.dataDir, { recursive: true });
        cpSync(copy, host.dataDir, { recursive: true });
      });
  };
  const backup = async () => {
    const options = { config: readConfig(host.env), migrationsFolder: "migrations", clock: () => host.now() };
    const file = join(scratchFolder(), "backup");
    await takeBackup(options, file);
    return async () => {
      await whileStopped(() => restoreBackup(options, file, async () => true));
      await owner.signIn();
    };
  };
  return { host, owner, agent, receiver, machine, snapshot, backup };
}

test("a client that saw more reveals a rolled-back disk, which voids approvals and tells the admins", async () => {
  const { owner, agent, receiver, machine, snapshot } = await setUp();
  await owner.post("/v1/channels", { kind: "webhook", label: "Ops", url: `${receiver.url}/hook` });
  const laptop = machine();
  await owner.approve(await agent.hold(call("deploy")));
  const rollBack = await snapshot();
  expect(await laptop("deploy")).toBe("ran");
  await rollBack();

  expect(await laptop("read")).toBe("history_rewritten");
  expect(await machine()("deploy")).toBe("pending");
  expect((await owner.get("/v1/audit/restore")).restore).toMatchObject({ detected: true, acknowledgement: null });
  await expect.poll(() => receiver.received.map(({ body }) => String(body)).join()).toContain("log.rolled_back");
  await owner.sign({ type: "restore" });
  expect(await laptop("read")).toBe("ran");
});

test("a checkpoint that the log holds, or that another key signed, changes nothing", async () => {
  const [{ owner }, other] = [await setUp(), await setUp()];
  const show = async (from) => owner.send("POST", "/v1/checkpoint", { checkpoint: await from.get("/v1/checkpoint") });
  expect((await show(owner)).body).toEqual({ standing: "continued" });
  expect((await show(other.owner)).status).toBe(400);
  expect((await owner.get("/v1/audit/restore")).restore).toBeNull();
});

test("a client recovers from a restore although it saw a call under a clock that was a day ahead", async () => {
  const { host, owner, machine, backup } = await setUp();
  const laptop = machine();
  const restore = await backup();
  host.advance(DAY);
  expect(await laptop("read")).toBe("ran");
  host.advance(-DAY);
  await restore();
  await owner.sign({ type: "restore" });
  expect(await laptop("read")).toBe("ran");
});

test.each(["backup", "snapshot"])("calls that a %s put back keeps from running spend no limit", async (kind) => {
  const parts = await setUp();
  const laptop = parts.machine();
  const goBack = await parts[kind]();
  expect(await laptop("read")).toBe("ran");
  await goBack();
  const pay = async (times) => (times === 0 ? [] : [await laptop("pay"), ...(await pay(times - 1))]);
  expect(await pay(3)).toEqual(Array(3).fill("history_rewritten"));
  await parts.owner.sign({ type: "restore" });
  expect(await pay(4)).toEqual(["ran", "ran", "ran", "pending"]);
});
