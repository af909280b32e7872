import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { TestService } from "@sayso/server/testing";
import { freePort, SoftwareAuthenticator, scratchFolder, TestAgent, TestPerson } from "@sayso/testkit";
import { parseLogKey, parseReceipt, verifyReceipt } from "@sayso/verify";
import { verifyFile } from "@sayso/verify/replay";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { readConfig, restoreBackup } from "../../src/backup/index.ts";
import { databaseFile } from "../../src/storage/data-folder.ts";
import { CALLS } from "./story.ts";

const FIXTURES = join(import.meta.dirname, "fixtures");

describe.each(readdirSync(FIXTURES))("what %s wrote", async (name) => {
  const read = (file) => readFileSync(join(FIXTURES, name, file), "utf8");
  const facts = JSON.parse(read("facts.json"));
  const verify = (text, options?) => verifyFile([Buffer.from(text)], { fingerprints: facts.fingerprints, ...options });

  const running = new TestService(await freePort(), { SAYSO_DATA_DIR: scratchFolder() });
  copyFileSync(join(FIXTURES, name, "sayso.db"), databaseFile(running.dataDir));
  running.clockOffset = facts.time - Date.now();
  await running.start();
  afterAll(() => running.stop());
  const saved = { id: facts.passkey.id, privateKey: Buffer.from(facts.passkey.privateKey, "base64") };
  const owner = new TestPerson(running.url, new SoftwareAuthenticator("EdDSA", saved));
  const agent = new TestAgent(running.url, facts.agent.id, facts.agent.key);
  await owner.signIn();

  test("the export verifies, and every verdict but the erased one is replayed", async () => {
    const { counts, notReplayed } = await verify(read("export.jsonl"));
    expect(counts).toMatchObject(facts.counts);
    expect(Object.entries(notReplayed).filter(([, count]) => count > 0)).toEqual([["erased", 1]]);
  });

  test("the database gives the same export, and evidence for every decision", async () => {
    expect(await owner.get("/v1/log/export")).toBe(read("export.jsonl"));
    const { items } = await owner.get("/v1/audit/decisions");
    expect(items.length).toBeGreaterThan(10);
    for (const { index } of items) {
      const { text } = await owner.send("GET", `/v1/audit/decisions/${index}/evidence`);
      expect((await verify(text)).findings).toContainEqual(expect.objectContaining({ index }));
    }
  });

  test("the backup restores whole, and its agents go on once that is acknowledged", async () => {
    const restored = new TestService(await freePort(), {});
    restored.clockOffset = running.clockOffset;
    const options = { config: readConfig(restored.env), migrationsFolder: "migrations", clock: () => restored.now() };
    await restoreBackup(options, join(FIXTURES, name, "backup.db"), async ({ sealed }) => sealed);
    await restored.start();
    onTestFinished(() => restored.stop());
    const admin = new TestPerson(restored.url, new SoftwareAuthenticator("EdDSA", saved));
    await admin.signIn();
    await admin.sign({ type: "restore" });
    expect((await new TestAgent(restored.url, agent.id, agent.key).decide(CALLS.test)).decision).toBe("allow");
    const exported = await admin.get("/v1/log/export");
    const entries = read("export.jsonl").trimEnd().split("\n").slice(0, -1);
    expect(exported.split("\n").slice(0, entries.length)).toEqual(entries);
    await verify(exported);
  });

  test("people, agents and settings are all there", async () => {
    const names = async (path) => (await owner.get(path)).items.map(({ name }) => name).sort();
    expect(await names("/v1/people")).toEqual(["Approver", "Owner"]);
    expect(await names("/v1/agents")).toEqual(["first-bot", "frozen-bot", "retired-bot", "support-bot"]);
    expect(await owner.get("/v1/retention")).toEqual({ keepDays: 365 });
    expect((await owner.get("/v1/audit/changes")).items.at(-1).summary).toBe("Set up the service");
  });

  test("keys, receipts, limits and open requests go on working, and the log only grows", async () => {
    const { root } = await owner.get("/v1/trust");
    const { index } = await verifyReceipt(facts.receipt, parseLogKey(root.logKey));
    expect(parseReceipt((await agent.decide(CALLS.read, { nonce: facts.nonce })).receipt).index).toBe(index);
    await owner.approve(facts.pendingId);
    const decisions = [];
    const overLimit = { ...CALLS.refund, arguments: { amount: 40 } };
    for (const call of [CALLS.test, CALLS.secret, overLimit, CALLS.remove, CALLS.write, CALLS.write]) {
      decisions.push((await agent.decide(call)).decision);
    }
    expect(decisions).toEqual(["allow", "deny", "pending", "allow", "allow", "pending"]);
    const { checkpoint, logSize } = await verify(read("export.jsonl"));
    expect((await verify(await owner.get("/v1/log/export"), { since: checkpoint })).since).toBe(logSize);
  });
});
