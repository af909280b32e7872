import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { openSqlite, startService, type TestService } from "@sayso/server/testing";
import { runSayso, SAYSO, scratchFolder, startProgram, type TestAgent, type TestPerson } from "@sayso/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../../../server/src/storage/database.ts";

const MIGRATIONS = fileURLToPath(new URL("../../../../migrations", import.meta.url));
const MANDATE = { name: "Reader", rules: [{ id: "read", effect: "allow", tool: "read" }] };
const READ = { server: "files", tool: "read", arguments: { path: "a" } };
const DEPLOY = { server: "ops", tool: "deploy" };

let service: TestService;
let owner: TestPerson;
let agent: TestAgent;
let backup: string;
let approved: string;
let invitation: string;

const host = (dataDir: string, args: string[], input?: Uint8Array) =>
  runSayso(args, { env: { SAYSO_DATA_DIR: dataDir }, input });
const scratchFile = () => join(scratchFolder(), "copy");

beforeAll(async () => {
  service = await startService();
  owner = await service.enrolOwner();
  agent = await owner.createAgent("reader", MANDATE);
  await agent.decide(READ);
  approved = await agent.hold(DEPLOY);
  await owner.approve(approved);
  const grant = { role: "admin", agentIds: [] };
  invitation = (await owner.post<{ url: string }>("/v1/links", { kind: "invitation", name: "Second", grant })).url;
  backup = scratchFile();
  expect(await host(service.dataDir, ["backup", backup])).toMatchObject({ code: 0, stderr: "" });
});
afterAll(() => service.stop());

/** A bare copy of the live database, after `sql`. */
function altered(sql: string) {
  const file = scratchFile();
  service.service.db.$client.prepare("VACUUM INTO ?").run(file);
  openSqlite(file).exec(sql).close();
  return file;
}

async function serve(dataDir: string) {
  const restored = await startService({ SAYSO_DATA_DIR: dataDir });
  onTestFinished(() => restored.stop());
  return restored;
}

test("a backup is private, versioned, and never replaces a file unasked", async () => {
  expect(statSync(backup).mode & 0o777).toBe(0o600);
  expect(readFileSync(backup, "latin1")).toMatch(/\nsayso-backup 1 \S+ [0-9a-f]{64}\n$/);
  expect((await host(service.dataDir, ["backup", backup])).stderr).toContain("add --force");
  expect((await host(service.dataDir, ["backup", join(service.dataDir, "sayso.db"), "--force"])).stderr).toContain(
    "own file",
  );
  const empty = join(scratchFolder(), "mistyped");
  expect((await host(empty, ["backup", scratchFile()])).stderr).toContain("holds no Sayso data");
  expect(existsSync(empty)).toBe(false);
});

test("a backup taken under load holds every decision answered before it, and the keys", async () => {
  let busy = true;
  const load = Array.from({ length: 2 }, async () => {
    while (busy) await agent.decide(READ);
  });
  await agent.decide(READ);
  const { size } = service.service.log.head;
  const child = startProgram(SAYSO, ["backup", "-"], { env: { SAYSO_DATA_DIR: service.dataDir } });
  const bytes = await buffer(child.stdout);
  busy = false;
  await Promise.all(load);

  const dataDir = join(scratchFolder(), "new");
  expect(await host(dataDir, ["restore", "-"], bytes)).toMatchObject({ code: 0, stderr: "" });
  const { log, db } = (await serve(dataDir)).service;
  expect(log.rootAt(size)).toEqual(service.service.log.rootAt(size));
  expect(log.key.text).toBe(service.service.log.key.text);
  const pushKey = "SELECT * FROM push_key";
  expect(db.$client.prepare(pushKey).all()).toEqual([service.service.db.$client.prepare(pushKey).get()]);
  expect(statSync(join(dataDir, "sayso.db")).mode & 0o777).toBe(0o600);
});

test("restore voids unused approvals, sign-ins and links, and logs that it happened", async () => {
  const dataDir = scratchFolder();
  await host(dataDir, ["restore", backup]);
  const { url, service: restored } = await serve(dataDir);
  const newest = [2, 1].map((back) => JSON.parse(restored.log.entry(restored.log.head.size - back)));
  expect(newest).toMatchObject([{ type: "restored" }, { type: "closure", requestId: approved, why: "restored" }]);

  const there = <Driver extends object>(driver: Driver): Driver =>
    Object.assign(Object.create(driver), { url, origin: url });
  expect(await there(agent).decide(DEPLOY)).toMatchObject({ decision: "pending" });
  expect(await there(agent).decide(READ)).toMatchObject({ decision: "allow" });
  await expect(there(owner).pending()).rejects.toMatchObject({ status: 401 });
  const options = there(owner).post("/v1/enrolments/options", {
    token: new URL(invitation).hash.slice(1),
    name: "Second",
  });
  await expect(options).rejects.toMatchObject({ code: "invalid_link" });
});

test("restore refuses while a service runs, and --dry-run names the revocations that would be undone", async () => {
  expect((await host(service.dataDir, ["restore", backup])).stderr).toContain("(data_folder_in_use)");
  const leaked = await owner.createAgent("leaked");
  await owner.post(`/v1/agents/${leaked.id}/revoke`);
  const { code, stdout } = await host(service.dataDir, ["restore", backup, "--dry-run"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/UNDONE.*\n.*The agent "leaked" was revoked/);
  expect(stdout).toContain("Nothing was changed.");
});

test("restore keeps what it replaces, even a damaged database, and that can be restored in turn", async () => {
  const dataDir = scratchFolder();
  const keptIn = (stdout: string) => /kept as (.+)\.$/m.exec(stdout)?.[1] as string;
  writeFileSync(join(dataDir, "sayso.db"), "damaged");
  const first = await host(dataDir, ["restore", altered("SELECT 1")]);
  expect(first.stdout).toContain("cannot be read");
  expect(readFileSync(keptIn(first.stdout), "utf8")).toBe("damaged");
  const second = await host(dataDir, ["restore", backup]);
  expect(await host(dataDir, ["restore", keptIn(second.stdout)])).toMatchObject({ code: 0 });
  const { size } = service.service.log.head;
  expect((await serve(dataDir)).service.log.rootAt(size)).toEqual(service.service.log.rootAt(size));
});

function withBytes(change: (bytes: Buffer) => Uint8Array) {
  const file = scratchFile();
  writeFileSync(file, change(readFileSync(backup)));
  return file;
}

const NEWER_SCHEMA = "INSERT INTO __drizzle_migrations (hash, created_at) VALUES ('newer', 9999999999999)";

test.each<[string, () => string]>([
  ["is not a file that `sayso backup` wrote", () => withBytes(() => Buffer.alloc(0))],
  ["is cut short", () => withBytes((bytes) => bytes.subarray(0, 8192))],
  ["its checksum does not match", () => withBytes((bytes) => bytes.fill(7, 5000, 5001))],
  [
    "has format 2",
    () => withBytes((bytes) => bytes.fill("2", bytes.lastIndexOf("backup 1") + 7, bytes.lastIndexOf("backup 1") + 8)),
  ],
  [
    "log entry 1 was changed",
    () => altered("UPDATE entries SET body = replace(body, 'reader', 'writer') WHERE idx = 1"),
  ],
  ["log entry 2 is missing", () => altered("DELETE FROM entries WHERE idx = 2")],
  [
    "does not match its signed checkpoint",
    () => altered("DELETE FROM entries WHERE idx = (SELECT max(idx) FROM entries)"),
  ],
  ["the call of log entry 3 was changed", () => altered("UPDATE calls SET text = '{}'")],
  ["cannot be read as Sayso's data", () => altered("DROP TABLE log_key")],
  ["was written by a newer Sayso", () => altered(NEWER_SCHEMA)],
])("restore refuses a backup and changes nothing: %s", async (problem, make) => {
  const dataDir = scratchFolder();
  writeFileSync(join(dataDir, "sayso.db"), "present data");
  const { code, stderr } = await host(dataDir, ["restore", make()]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(problem)]);
  expect(readdirSync(dataDir).sort()).toEqual(["sayso.db", "sayso.lock"]);
  expect(readFileSync(join(dataDir, "sayso.db"), "utf8")).toBe("present data");
});

test.each([
  ["the call of log entry 3 was changed", "UPDATE calls SET text = replace(text, 'path', 'pith')"],
  ["log entry 1 was changed", "UPDATE entries SET body = replace(body, 'reader', 'writer') WHERE idx = 1"],
  ["does not match its signed checkpoint", "DELETE FROM entries WHERE idx = (SELECT max(idx) FROM entries)"],
])("a backup that could not be restored fails when it is made, and spares the one before: %s", async (problem, sql) => {
  const dataDir = scratchFolder();
  cpSync(altered(sql), join(dataDir, "sayso.db"));
  const folder = scratchFolder();
  writeFileSync(join(folder, "nightly"), "the one before");
  for (const target of [[join(folder, "nightly"), "--force"], ["-"]]) {
    const { code, stdout, stderr } = await host(dataDir, ["backup", ...target]);
    expect([code, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(new RegExp(`No backup was made.*${problem}.*\\(invalid_backup\\)`));
  }
  expect(readdirSync(folder)).toEqual(["nightly"]);
  expect(readFileSync(join(folder, "nightly"), "utf8")).toBe("the one before");
});

test("the service refuses a database that is newer than itself", async () => {
  const dataDir = scratchFolder();
  cpSync(altered(NEWER_SCHEMA), join(dataDir, "sayso.db"));
  await expect(startService({ SAYSO_DATA_DIR: dataDir })).rejects.toMatchObject({ code: "database_too_new" });
});

test("a copy is made before a migration, and restoring it undoes the upgrade", async () => {
  const newer = scratchFolder();
  cpSync(MIGRATIONS, newer, { recursive: true });
  const journal = JSON.parse(readFileSync(join(newer, "meta/_journal.json"), "utf8"));
  journal.entries.push({ ...journal.entries.at(-1), when: 9_999_999_999_999, tag: "later" });
  writeFileSync(join(newer, "meta/_journal.json"), JSON.stringify(journal));
  appendFileSync(join(newer, "later.sql"), "CREATE TABLE later (id text);");
  const dataDir = scratchFolder();
  cpSync(altered("SELECT 1"), join(dataDir, "sayso.db"));

  openDatabase(join(dataDir, "sayso.db"), newer).$client.close();
  const copy = join(dataDir, readdirSync(dataDir).find((name) => name.endsWith(".backup")) ?? "none");
  expect(statSync(copy).mode & 0o777).toBe(0o600);
  expect(await host(dataDir, ["restore", copy])).toMatchObject({ code: 0 });
  expect((await serve(dataDir)).service.log.key.text).toBe(service.service.log.key.text);
});
