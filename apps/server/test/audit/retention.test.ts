import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { randomId } from "@sayso/protocol";
import { openSqlite } from "@sayso/server/testing";
import { parseLogKey, verifyReceipt } from "@sayso/verify";
import { describeCaveats } from "@sayso/verify/replay";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import { scrub } from "../../src/features/retention/keeper.ts";
import { databaseFile } from "../../src/storage/data-folder.ts";
import { call, DAY, linesOf, openScene } from "./scene.ts";

let scene: Awaited<ReturnType<typeof openScene>>;
beforeEach(async () => {
  scene = await openScene();
});
afterEach(() => scene.running.stop());

const erase = (input) => scene.owner.post("/v1/erasures", input);

/** The words of the form `private-…` in any file of the data folder. */
function onDisk() {
  const { dataDir } = scene.running;
  const bytes = readdirSync(dataDir)
    .map((name) => readFileSync(join(dataDir, name), "latin1"))
    .join();
  return [...new Set(bytes.match(/(?<=private-)\w+(?=!)/g))].sort();
}

const secret = (word, tool = "read") => call(tool, { text: `private-${word}!` });

test("erasing a call removes every copy from the disk, is logged, and breaks no proof", async () => {
  const { owner, agent } = scene;
  const { receipt } = await agent.decide(secret("gone"));
  const index = await scene.decide(secret("gone"));
  await scene.decide(secret("kept"));
  const since = await owner.get("/v1/checkpoint");
  expect(onDisk()).toEqual(["gone", "kept"]);

  expect(await erase({ index })).toEqual({ erased: 2, goneFromDisk: true });
  expect(onDisk()).toEqual(["kept"]);
  const lines = linesOf(await scene.exportText());
  expect(lines[lines[index].erasedBy].entry).toMatchObject({ type: "erasure", by: owner.id });
  expect(describeCaveats(await scene.verifyExport({ since }))).toEqual([
    "2 verdicts could not be replayed: the arguments were erased.",
  ]);
  expect((await scene.verifyDecision(index, { call: secret("gone") })).findings).toMatchObject([
    { match: "exact", notReplayed: "erased" },
  ]);
  expect((await verifyReceipt(receipt, parseLogKey((await owner.get("/v1/trust")).root.logKey))).index).toBe(index - 1);
  expect(await owner.get(`/v1/audit/decisions/${index}`)).toMatchObject({ erased: true, preview: null, tool: "read" });

  expect(await erase({ index })).toMatchObject({ erased: 0 });
  await scene.decide(secret("gone"));
  expect((await scene.verifyExport()).notReplayed.erased).toBe(2);
});

test("the commands that would leave the sandbox are erased with their call", async () => {
  const { owner } = scene;
  const agent = await owner.createAgent("Boxed", { language: 2, name: "Asks", sandbox: {}, rules: [] });
  const command = "git push origin private-ref!";
  const id = await agent.hold({ server: "builtin", tool: "Bash", arguments: { command }, context: { sandbox: true } });
  const { holdIndex, outside } = await owner.deny(id);
  expect(outside).toEqual([expect.stringContaining("private-ref!")]);
  await erase({ index: holdIndex });
  expect((await owner.request(id)).outside).toBeNull();
  expect(onDisk()).not.toContain("ref");
});

test("a task and a stated reason are erased alone, with their call, or by age, but not from an open card", async () => {
  const { owner, agent, running } = scene;
  const held = {};
  for (const name of ["alone", "call", "old", "open"]) {
    const run = randomId("run");
    await agent.reportRun(run, { task: `private-${name}_task!` });
    held[name] = await owner.request(await agent.hold(call(name), { run, said: `private-${name}_said!` }));
    if (name !== "open") await owner.deny(held[name].id);
  }
  const runId = held.alone.run.id;
  expect(await erase({ runId })).toEqual({ erased: 1, goneFromDisk: true });
  expect(await owner.get(`/v1/runs/${runId}`)).toMatchObject({ task: null, taskErased: true });
  await agent.reportRun(runId, { task: "private-alone_task!" });
  await erase({ index: held.call.holdIndex });
  expect(onDisk()).toEqual(["alone_said", "old_said", "old_task", "open_said", "open_task"]);

  await owner.sign({ type: "approval", requestIds: [held.open.id], usableForSeconds: 7 * 24 * 3600 });
  running.advance(2 * DAY);
  await erase({ olderThanDays: 1 });
  expect(onDisk()).toEqual(["open_said", "open_task"]);
});

test("no trace stays, in whatever order calls of whatever size are erased, and old space is freed", async () => {
  const { db, stores, writer } = scene.running.service;
  const sizes = fc.sample(fc.noBias(fc.oneof(fc.nat(9), fc.nat(200), fc.nat(1500))), 6000);
  await writer.write(() => sizes.map((size, n) => stores.log.insertCall(n, `private-n${n}!${"x".repeat(size)}`)));
  // Mostly the oldest first, as retention goes, with single erasures far ahead.
  const noise = fc.sample(fc.noBias(fc.nat(2500)), sizes.length);
  const order = [...sizes.keys()].sort((a, b) => a + noise[a] - b - noise[b]);
  while (order.length > 0) {
    const next = order.splice(0, 500);
    await writer.write(
      () =>
        next.map((n) => stores.retention.blankCall(n)) &&
        stores.retention.deleteOldestBlanks({ rows: 2000, bytes: 2 ** 23 }),
    );
    scrub(scene.running.service);
    expect(onDisk()).toEqual(order.map((n) => `n${n}`).sort());
  }
  expect(db.$client.prepare("SELECT count(*) FROM calls").pluck().get()).toBe(300);
});

test("an open request keeps its call, and a closed one loses its edits too", async () => {
  const { owner, agent } = scene;
  const id = await agent.hold(secret("asked", "write"));
  const { holdIndex } = await owner.request(id);
  for (const word of ["draft", "final"]) {
    await owner.sign({ type: "approval", requestIds: [id], editedArguments: secret(word).arguments });
  }
  await expect(erase({ index: holdIndex })).rejects.toMatchObject({ code: "conflict" });
  const index = await scene.decide(secret("asked", "write"));
  expect(onDisk()).toEqual(["asked", "draft", "final"]);
  await erase({ index: holdIndex });
  expect(onDisk()).toEqual([]);
  expect(await owner.request(id)).toMatchObject({ call: null, edit: { call: null } });
  expect((await scene.verifyExport()).notReplayed.erased).toBe(2);
  expect((await scene.verifyDecision(index)).findings.at(-1).approvedBy).toEqual(["Owner"]);
});

test("erasing by age spares newer calls and approvals that have yet to be used", async () => {
  const { owner, agent, running } = scene;
  await scene.decide(secret("old"));
  const id = await agent.hold(secret("asked", "write"));
  await owner.sign({
    type: "approval",
    requestIds: [id],
    usableForSeconds: 7 * 86_400,
    editedArguments: secret("edit").arguments,
  });
  running.advance(3 * DAY);
  await scene.decide(secret("new"));
  expect(await erase({ olderThanDays: 2 })).toMatchObject({ erased: 1 });
  expect(onDisk()).toEqual(["asked", "edit", "new"]);

  expect((await agent.decide(secret("asked", "write"))).editedCall).toEqual(secret("edit", "write"));
  expect(await erase({ olderThanDays: 2 })).toMatchObject({ erased: 1 });
  expect((await scene.verifyExport()).notReplayed.erased).toBe(2);
  running.advance(3 * DAY);
  await erase({ olderThanDays: 2 });
  expect(onDisk()).toEqual([]);
  expect((await scene.verifyExport()).notReplayed.erased).toBe(4);
});

test("a large erasure is made in several transactions, each logged", async () => {
  for (let n = 0; n < 3; n++) await scene.decide(call("read", { n, text: "x".repeat(5_000_000) }));
  scene.running.advance(2 * DAY);
  expect(await erase({ olderThanDays: 1 })).toMatchObject({ erased: 3 });
  expect(linesOf(await scene.exportText()).filter(({ entry }) => entry?.type === "erasure")).toHaveLength(2);
  expect((await scene.verifyExport()).notReplayed.erased).toBe(3);
});

test("a limit still holds after its amounts are erased, and the verifier says what it cannot replay", async () => {
  await erase({ index: await scene.decide(call("refund", { amount: 70 })) });
  await scene.agent.hold(call("refund", { amount: 31 }));
  expect((await scene.verifyExport()).notReplayed).toMatchObject({ erased: 1, limit: 1 });
});

test("the retention setting is logged, applies at once, and goes on after a restart", async () => {
  const { owner, running } = scene;
  await scene.decide(secret("first"));
  running.advance(3 * DAY);
  await scene.decide(secret("second"));
  expect((await owner.send("PUT", "/v1/retention", { keepDays: 2 })).body).toEqual({ keepDays: 2 });
  expect(onDisk()).toEqual(["second"]);
  running.advance(3 * DAY);
  await running.restart();
  await expect.poll(onDisk).toEqual([]);
  await expect.poll(() => owner.get("/v1/retention")).toEqual({ keepDays: 2 });
  const { items } = await owner.get("/v1/audit/changes?limit=3");
  expect(items).toMatchObject([
    { type: "erasure", by: null },
    { type: "erasure", by: null },
    { summary: "Retention set: 2 days" },
  ]);
});

test("while another program reads the database, the answer admits that a copy is left", async () => {
  const index = await scene.decide(secret("held"));
  const reader = openSqlite(databaseFile(scene.running.dataDir), { readonly: true });
  reader.exec("BEGIN; SELECT count(*) FROM calls");
  expect(await erase({ index })).toEqual({ erased: 1, goneFromDisk: false });
  reader.close();
  expect(scrub(scene.running.service)).toBe(true);
  expect(onDisk()).toEqual([]);
});

test.each([{}, { olderThanDays: 0 }, { olderThanDays: "30" }, { index: 3, olderThanDays: 1 }])(
  "%j is refused",
  async (input) => {
    await expect(erase(input)).rejects.toMatchObject({ code: "invalid_input" });
  },
);
