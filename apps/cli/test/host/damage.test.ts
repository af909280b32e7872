import { closeSync, cpSync, openSync, readFileSync, renameSync, rmSync, truncateSync, writeSync } from "node:fs";
import { join } from "node:path";
import { openSqlite, startService } from "@sayso/server/testing";
import { freePort, runSayso, ServiceProcess, scratchFolder, send, type TestAgent } from "@sayso/testkit";
import { beforeAll, expect, onTestFinished, test } from "vitest";

const READ = { server: "files", tool: "read", arguments: { path: "a".repeat(3000) } };
const PAGE = 4096;
const backup = join(scratchFolder(), "backup");
let original: string;
let agent: TestAgent;

beforeAll(async () => {
  const service = await startService();
  const owner = await service.enrolOwner();
  agent = await owner.createAgent("reader", { name: "Reader", rules: [{ id: "read", effect: "allow", tool: "read" }] });
  for (let count = 0; count < 4; count++) await agent.decide(READ);
  await service.stop();
  original = service.dataDir;
  await runSayso(["backup", backup], { env: service.env });
});

function copy() {
  const dataDir = scratchFolder();
  cpSync(original, dataDir, { recursive: true, filter: (path) => !/-(wal|shm)$/.test(path) });
  return { dataDir, file: join(dataDir, "sayso.db"), env: { SAYSO_DATA_DIR: dataDir, SAYSO_LOG_LEVEL: "silent" } };
}

async function launch(env: Record<string, string>) {
  const service = await ServiceProcess.launch(env);
  onTestFinished(() => service.stop());
  return {
    readiness: () => send<{ detail?: string }>("GET", `${service.url}/readyz`, {}),
    decide: () => Object.assign(Object.create(agent), { url: service.url }).decide(READ),
  };
}

function zeroPage(file: string, name: string, which: "root" | "last") {
  const sqlite = openSqlite(join(original, "sayso.db"), { readonly: true });
  const pages = sqlite.prepare<[string], number>("SELECT pageno FROM dbstat WHERE name = ?").pluck().all(name);
  sqlite.close();
  const descriptor = openSync(file, "r+");
  writeSync(descriptor, Buffer.alloc(PAGE), 0, PAGE, ((pages.at(which === "root" ? 0 : -1) as number) - 1) * PAGE);
  closeSync(descriptor);
}

test.each<[string, (file: string) => void]>([
  ["is empty", (file) => truncateSync(file, 0)],
  ["is cut short", (file) => truncateSync(file, 1)],
  ["has lost its tables", (file) => truncateSync(file, PAGE)],
  ["is malformed", (file) => truncateSync(file, 5 * PAGE)],
  ["is missing", (file) => rmSync(file)],
  ["is damaged", (file) => zeroPage(file, "log_key", "root")],
])("the service refuses a database that %s, and names the way back", async (problem, harm) => {
  const { file, env } = copy();
  harm(file);
  const { code, stdout, stderr } = await runSayso(["serve"], { env: { ...env, SAYSO_PORT: `${await freePort()}` } });
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(new RegExp(`${problem}.*sayso restore FILE`));
});

test("an emptied database keeps its write-ahead log, and the way back works", async () => {
  const { dataDir, file, env } = copy();
  truncateSync(file, 0);
  // As in a folder that only the first release has used.
  rmSync(join(dataDir, "sayso.used"));
  cpSync(backup, `${file}-wal`);
  await expect(startService(env)).rejects.toMatchObject({ code: "data_folder_unusable" });
  expect(readFileSync(`${file}-wal`).equals(readFileSync(backup))).toBe(true);
  expect(await runSayso(["restore", backup], { env })).toMatchObject({ code: 0 });
  expect(await (await launch(env)).decide()).toMatchObject({ decision: "allow" });
});

test("a restore that fails leaves a new folder fit for a first start", async () => {
  const env = { SAYSO_DATA_DIR: scratchFolder() };
  expect(await runSayso(["restore", "-"], { env, input: "junk" })).toMatchObject({ code: 1 });
  await (await startService(env)).stop();
});

test.each(["agents", "decisions_by_nonce"])("a zeroed root page of %s is not ready, before any call", async (name) => {
  const { file, env } = copy();
  zeroPage(file, name, "root");
  const { readiness, decide } = await launch(env);
  expect(await readiness()).toMatchObject({ status: 503, body: { detail: expect.stringContaining("sayso restore") } });
  await expect(decide()).rejects.toMatchObject({ code: "storage_failed" });
});

test("deeper damage is not ready once a call has met it, and cannot be backed up", async () => {
  const { file, env } = copy();
  zeroPage(file, "calls", "last");
  const { readiness, decide } = await launch(env);
  await expect(decide()).rejects.toMatchObject({ code: "storage_failed" });
  for (const _ of ["once", "again"]) expect(await readiness()).toMatchObject({ status: 503 });
  expect((await runSayso(["backup", "-"], { env })).stderr).toMatch(/No backup was made.*damaged/);
});

test.each<[string, (file: string) => void]>([
  ["damaged", (file) => zeroPage(file, "decisions", "root")],
  [
    "replaced",
    (file) => {
      renameSync(file, `${file}.old`);
      cpSync(`${file}.old`, file);
    },
  ],
])("a database that is %s beneath the running service is not ready", async (_, harm) => {
  const { file, env } = copy();
  const { readiness } = await launch(env);
  expect(await readiness()).toMatchObject({ status: 200 });
  harm(file);
  await expect.poll(readiness).toMatchObject({ status: 503 });
});
