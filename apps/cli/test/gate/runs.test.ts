import { execFileSync } from "node:child_process";
import { describeRun, Gate } from "@sayso/client";
import { startService } from "@sayso/server/testing";
import { runSayso, scratchFolder } from "@sayso/testkit";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { createSayso } from "../../../../packages/client/src/library/index.ts";
import { RawProxy, stopProxies } from "../proxy/support/proxy.ts";
import { bash, MANDATE, userOf } from "./support.ts";

vi.stubEnv("HOME", scratchFolder());
vi.stubEnv("XDG_STATE_HOME", scratchFolder());
vi.stubEnv("XDG_CONFIG_HOME", scratchFolder());

const service = await startService();
const owner = await service.enrolOwner();
afterAll(() => stopProxies().then(() => service.stop()));

let agents = 0;
const newAgent = () => owner.createAgent(`Agent ${++agents}`, MANDATE);
const runsOf = async ({ id }) => (await owner.get(`/v1/runs?agentId=${id}`)).items;
const requestOf = async ({ id }) => (await owner.pending()).find((request) => request.agent.id === id);
const ALONE = { SAYSO_HOLD_MAX_S: "0", SAYSO_RESIDENT_GATE: "0" };

function checkoutOf(origin) {
  const cwd = scratchFolder();
  execFileSync("git", ["init", "-qb", "fix", cwd]);
  execFileSync("git", ["-C", cwd, "remote", "add", "origin", origin]);
  return cwd;
}

test("a hook's session is a run, whose card has the job, the repository and the agent's reason", async () => {
  const agent = await newAgent();
  const cwd = checkoutOf("https://x-token:secret@git.example.com/team/app.git");
  const env = { ...ALONE, CI_JOB_URL: "https://ci.example.com/jobs/7", CI_JOB_NAME: "nightly" };
  const { hook } = userOf(agent);
  await hook(bash("git status", { cwd }), { env });
  await hook(bash("", { cwd, tool_input: { command: "make", description: "Build it" } }), { env });
  const request = await requestOf(agent);
  expect(request.said).toBe("Build it");
  expect(request.run).toMatchObject({
    repository: "https://git.example.com/team/app.git",
    branch: "fix",
    job: { name: "nightly", url: "https://ci.example.com/jobs/7" },
  });
  expect(await runsOf(agent)).toMatchObject([{ calls: { allowed: 1, held: 1 } }]);

  await owner.post(`/v1/runs/${request.run.id}/stop`);
  expect((await hook(bash("git status"), { env })).reason).toContain("run_stopped");
  expect((await hook(bash("git status", { session_id: "another" }), { env })).decision).toBe("allow");
});

test("SAYSO_RUN gathers the hook, the proxy, the gate and the library in one run for each agent", async () => {
  const [agent, other] = [await newAgent(), await newAgent()];
  const env = { ...ALONE, ...agent.env, SAYSO_RUN: "night 12" };
  await userOf(agent).hook(bash("git status"), { env });
  await userOf(other).hook(bash("git status"), { env: { ...env, ...other.env } });
  const ask = { v: 1, id: 1, type: "ask", call: { server: "s", tool: "read" } };
  await runSayso(["gate"], { env, input: JSON.stringify(ask) });
  const sayso = createSayso({ ...agent, run: "night 12" });
  await sayso.attempt("read", {}, () => {});
  await sayso.close();
  const proxy = new RawProxy(agent, undefined, env);
  await proxy.request("tools/call", { name: "pay", _meta: { "sayso/reason": "It is due" } });
  expect(await runsOf(agent)).toMatchObject([{ calls: { allowed: 3, held: 1 } }]);
  expect(await runsOf(other)).toMatchObject([{ calls: { allowed: 1 } }]);
  expect((await requestOf(agent)).said).toBe("It is due");
});

test("a reason that is too long is cut between characters, and does not block the call", async () => {
  const agent = await newAgent();
  const sayso = createSayso({ ...agent, holdSeconds: 0 });
  onTestFinished(() => sayso.close());
  expect((await sayso.attempt("pay", {}, () => {}, { reason: "😀".repeat(5000) })).code).toBe("pending");
  expect((await requestOf(agent)).said).toBe(`${"😀".repeat(999)}…`);
});

test("a watched run tells what waits when it ends", async () => {
  const agent = await newAgent();
  const gate = new Gate({ ...agent, stateFolder: scratchFolder() });
  onTestFinished(() => gate.close());
  const run = gate.startRun("job", { task: "Fix the bug" });
  const { request } = await gate.ask({ server: "s", tool: "pay", arguments: {}, run: run.id }, { holdSeconds: 0 });
  expect((await run.end(75)).waiting).toMatchObject([{ id: request.id }]);
  expect(await runsOf(agent)).toMatchObject([{ id: run.id, task: "Fix the bug", state: "ended", exitCode: 75 }]);
});

test.each([
  ["git@git.example.com:team/app.git", "git@git.example.com:team/app.git"],
  ["ssh://git:secret@git.example.com/app", "ssh://git@git.example.com/app"],
  ["https://token@git.example.com/app?key=secret", "https://git.example.com/app"],
  ["https://user:se@cret@git.example.com/app", "https://git.example.com/app"],
])("the repository %s is told as %s", async (origin, told) => {
  expect((await describeRun({ cwd: checkoutOf(origin), env: {} })).repository).toBe(told);
});

test("a job's address that is no web address is left out", async () => {
  const env = { CI_JOB_URL: "javascript:alert(1)" };
  expect((await describeRun({ cwd: scratchFolder(), env })).job).toBeUndefined();
});
