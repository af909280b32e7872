import { once } from "node:events";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startService } from "@sayso/server/testing";
import { runSayso, SAYSO, scratchFolder, startProgram } from "@sayso/testkit";
import { expect, onTestFinished, test } from "vitest";

const MANDATE = { name: "Readers", rules: [{ id: "read", effect: "allow", tool: "read" }] };
const READ = { server: "files", tool: "read", arguments: {} };

async function scene(scope) {
  const host = await startService({ SAYSO_LOG_LEVEL: "silent" });
  onTestFinished(() => host.stop());
  const owner = await host.enrolOwner();
  const agents = [await owner.createAgent("One", MANDATE), await owner.createAgent("Two")];
  const { env } = await owner.makeToken("CI", scope);
  const cwd = scratchFolder();
  const sayso = (args, more = {}) => runSayso(args, { cwd, env: { ...env, ...more } });
  const { fingerprint } = await owner.get("/v1/trust");
  const witness = ["verify", host.url, "--fingerprint", fingerprint, "--keep", "last.checkpoint"];
  return { host, owner, agents, env, cwd, sayso, witness };
}

test("a mandate goes from the service into git, and back as a proposal", async () => {
  const { owner, agents, cwd, sayso } = await scene("propose");
  const fetched = await sayso(["mandate", "--agent", "one"]);
  expect(JSON.parse(fetched.stdout)).toEqual(MANDATE);
  writeFileSync(join(cwd, "m.json"), `\uFEFF// Ours\r\n${fetched.stdout}`);
  expect(await sayso(["propose", "m.json", "--agent", "One"])).toMatchObject({
    code: 0,
    stdout: "",
    stderr: expect.stringContaining("in force already"),
  });

  const job = { GITHUB_SHA: "abc", GITHUB_SERVER_URL: "https://git.example", GITHUB_REPOSITORY: "a/b" };
  const { code, stdout } = await sayso(["propose", "m.json", "--agent", "One", "Two"], job);
  const [proposal] = (await owner.get("/v1/proposals")).items;
  expect([code, stdout]).toEqual([0, `${proposal.url}\n`]);
  expect(proposal).toMatchObject({ agentCount: 2, commitUrl: "https://git.example/a/b/commit/abc" });

  await owner.sign({
    type: "mandate",
    proposalId: proposal.id,
    mandate: MANDATE,
    agentIds: agents.map(({ id }) => id),
  });
  expect((await runSayso(["mandate"], { env: agents[1].env })).stdout).toBe(fetched.stdout);
  expect((await owner.get(`/v1/agents/${agents[1].id}`)).clientVersion).toBe(
    (await sayso(["--version"])).stdout.trim(),
  );
});

test("what keeps a proposal from being made is named", async () => {
  const { agents, cwd, sayso } = await scene("audit");
  writeFileSync(join(cwd, "m.json"), JSON.stringify(MANDATE));
  const propose = ["propose", "m.json", "--agent", "Two"];
  const results = await Promise.all([
    sayso(propose),
    sayso(propose, { SAYSO_TOKEN: agents[0].key }),
    sayso(["propose", "m.json"]),
  ]);
  expect(results.map(({ code, stderr }) => [code, stderr])).toEqual([
    [1, expect.stringContaining("the scope propose")],
    [1, expect.stringContaining("not a whole service token")],
    [2, expect.stringContaining("--agent or --label")],
  ]);
});

test("a witness keeps its checkpoint, and fails on a fork however often it is run", async () => {
  const { host, owner, agents, cwd, sayso, witness } = await scene("audit");
  const snapshot = scratchFolder();
  await host.stop();
  cpSync(host.dataDir, snapshot, { recursive: true });
  await host.start();
  await agents[0].decide(READ);
  expect(await sayso(witness)).toMatchObject({ code: 0, stdout: expect.stringContaining("Verified") });
  const kept = readFileSync(join(cwd, "last.checkpoint"), "utf8");
  expect(kept).toBe(host.service.log.head.checkpoint);

  await host.stop();
  expect(await sayso(witness)).toMatchObject({ code: 1, stdout: expect.stringContaining("service_unreachable") });
  rmSync(host.dataDir, { recursive: true });
  cpSync(snapshot, host.dataDir, { recursive: true });
  await host.start();
  await Promise.all([agents[0].decide(READ), agents[0].decide(READ)]);
  for (const _ of [1, 2])
    expect(await sayso(witness)).toMatchObject({ code: 1, stdout: expect.stringContaining("history_rewritten") });
  expect(readFileSync(join(cwd, "last.checkpoint"), "utf8")).toBe(kept);
  expect((await owner.get("/v1/audit/restore")).restore).toMatchObject({ detected: true });
});

test("a witness that follows rides out a restart, and ends at a wrong verdict", async () => {
  const { host, agents, env, cwd, witness } = await scene("audit");
  const child = startProgram(SAYSO, [...witness, "--follow", "--json"], { cwd, env });
  onTestFinished(() => child.kill());
  let printed = "";
  child.stdout.on("data", (chunk) => (printed += chunk));
  await once(child.stdout, "data");
  await host.restart();
  await agents[0].decide(READ);
  const { log, writer, stores } = host.service;
  const allowed = log.head.size - 1;
  // A service that allows for an agent what no mandate of its own allows.
  const { index } = await writer.write(() => {
    const forged = log.append({ ...JSON.parse(log.entry(allowed)), agentId: agents[1].id, mandate: null }, Date.now());
    stores.decisions.insert({ ...stores.decisions.get(allowed), index: forged.index, agentId: agents[1].id });
    stores.log.insertCall(forged.index, stores.log.readCallText(allowed));
    return forged;
  });
  expect(await once(child, "close")).toEqual([1, null]);
  expect(JSON.parse(printed.trimEnd().split("\n").at(-1))).toMatchObject({
    ok: false,
    code: "verdict_mismatch",
    index,
  });
});
