import { randomId } from "@sayso/protocol";
import { expect, test } from "vitest";
import { expectLogToVerify } from "./audit-trail.ts";
import { approverOf, call, entriesOf, MINUTE, refusal, world } from "./world.ts";

const JOB = { name: "nightly", url: "https://ci.example.com/jobs/7" };

test("calls group into their run, whose page tells what it did, what waits and how it ended", async () => {
  const { host, owner, agent } = await world();
  const run = randomId("run");
  const begun = await agent.reportRun(run, { task: "Fix the flaky test", branch: "fix", job: JOB });
  expect(begun).toEqual({ id: run, url: `${host.url}/runs/${run}`, stopped: false, waiting: [], approved: [] });
  for (const tool of ["read", "read", "drop"]) await agent.decide(call(tool), { run });
  await agent.decide(call("read"));
  const id = await agent.hold(call("push"), { run, said: "The tests pass now." });

  expect(await owner.request(id)).toMatchObject({
    said: "The tests pass now.",
    run: { id: run, state: "running", task: "Fix the flaky test", branch: "fix", job: JOB },
  });
  const { items } = await owner.get(`/v1/audit/decisions?runId=${run}`);
  expect(items.map(({ tool, runId }) => [tool, runId])).toEqual(["push", "drop", "read", "read"].map((t) => [t, run]));

  const ending = { task: "Something else", exitCode: 75 };
  expect((await agent.reportRun(run, ending)).waiting).toMatchObject([{ id, tool: "push" }]);
  await agent.reportRun(run, { exitCode: 0 });
  expect((await owner.get("/v1/runs")).items).toMatchObject([
    {
      state: "ended",
      exitCode: 75,
      task: "Fix the flaky test",
      calls: { allowed: 2, denied: 1, held: 1 },
      pendingRequests: 1,
      canStop: false,
    },
  ]);
  await expect(agent.decide(call("read"), { run })).rejects.toEqual(refusal("run_stopped"));
});

test("a later run joins an earlier one's request, and uses its approval once", async () => {
  const { owner, agent } = await world();
  const [first, second, third] = [1, 2, 3].map(() => randomId("run"));
  const id = await agent.hold(call("push"), { run: first });
  await agent.reportRun(first, { exitCode: 75 });
  expect(await agent.hold(call("push"), { run: second })).toBe(id);
  expect((await owner.request(id)).run.id).toBe(second);
  expect((await owner.get(`/v1/requests?runId=${first}`)).items).toMatchObject([{ id }]);

  await owner.approve(id);
  expect((await owner.get(`/v1/runs/${first}`)).unusedApprovals).toBe(1);
  expect((await agent.decide(call("push"), { run: third })).decision).toBe("allow");
  expect((await agent.decide(call("push"), { run: third })).decision).toBe("pending");
});

test("stopping a run refuses its calls and ends its requests, and leaves the agent's other runs alone", async () => {
  const { host, owner, agent } = await world();
  const [run, other] = [randomId("run"), randomId("run")];
  const shared = await agent.hold(call("shared"), { run: other });
  const approved = await agent.hold(call("approved"), { run });
  await owner.approve(approved);
  const waits = ["own", "shared"].map((tool) => agent.decide(call(tool), { run, waitSeconds: 25 }).catch((e) => e));
  await expect.poll(async () => (await owner.pending()).filter((r) => r.callerWaiting).length).toBe(2);

  for (const _ of [1, 2]) {
    expect(await owner.post(`/v1/runs/${run}/stop`)).toMatchObject({
      state: "stopped",
      stop: { person: { id: owner.id } },
    });
  }
  expect(await Promise.all(waits)).toEqual([refusal("run_stopped"), refusal("run_stopped")]);
  await host.restart();
  await expect(agent.decide(call("read"), { run })).rejects.toThrow("Owner stopped this run.");
  expect((await agent.reportRun(run)).stopped).toBe(true);
  expect((await owner.request(approved)).closure).toBe("revoked");
  expect(await owner.pending()).toMatchObject([{ id: shared, run: { id: other } }]);
  expect((await agent.decide(call("read"), { run: other })).decision).toBe("allow");
  expect(entriesOf(host).filter(({ event }) => event === "run_stopped")).toHaveLength(1);
  expect((await owner.get("/v1/audit/changes")).items[0].summary).toBe("Stopped a run of Agent");
});

test("a run that is no longer heard from is not shown as running", async () => {
  const { host, owner, agent } = await world();
  const [reported, unreported] = [randomId("run"), randomId("run")];
  await agent.reportRun(reported);
  await agent.decide(call("read"), { run: unreported });
  const states = async () => (await owner.get("/v1/runs")).items.map(({ state }) => state);
  host.advance(3 * MINUTE);
  expect(await states()).toEqual(["running", "silent"]);
  host.advance(8 * MINUTE);
  await agent.reportRun(reported);
  expect(await states()).toEqual(["idle", "running"]);
});

test("a run is its own agent's alone, and a report is checked", async () => {
  const { owner, agent } = await world();
  const other = await owner.createAgent("Other");
  const outsider = await owner.invite("Outsider", approverOf(other));
  const run = randomId("run");
  await agent.reportRun(run);
  await expect(other.reportRun(run, { exitCode: 0 })).rejects.toEqual(refusal("conflict"));
  await expect(other.decide(call("read"), { run })).rejects.toEqual(refusal("conflict"));
  await expect(outsider.post(`/v1/runs/${run}/stop`)).rejects.toEqual(refusal("not_found"));
  expect((await outsider.get(`/v1/runs?agentId=${agent.id}`)).items).toEqual([]);

  for (const bad of [
    { job: { url: "javascript:alert(1)" } },
    { task: "x".repeat(8001) },
    { exitCode: -1 },
    { more: 1 },
  ])
    await expect(agent.reportRun(run, bad)).rejects.toEqual(refusal("invalid_input"));
  await expect(agent.reportRun("7")).rejects.toEqual(refusal("invalid_input"));
  await owner.post("/v1/freeze", { agentId: agent.id });
  await expect(agent.reportRun(randomId("run"))).rejects.toEqual(refusal("frozen"));
});

test("a rule for one run releases and allows that run's calls alone, and the log replays", async () => {
  const { owner, agent } = await world();
  const [run, other] = [randomId("run"), randomId("run")];
  const mine = await agent.hold(call("push", { n: 1 }), { run });
  const theirs = await agent.hold(call("push", { n: 2 }), { run: other });
  await owner.signMandate(agent.id, {
    language: 2,
    name: "M",
    rules: [{ id: "r", effect: "allow", tool: "push", run }],
  });
  expect([(await owner.request(mine)).state, (await owner.request(theirs)).state]).toEqual(["released", "pending"]);

  const decisionIn = async (id) => (await agent.decide(call("push", { n: 3 }), { run: id })).decision;
  expect([await decisionIn(run), await decisionIn(other), await decisionIn()]).toEqual(["allow", "pending", "pending"]);
  await agent.hold(call("other"), { run });
  expect((await expectLogToVerify(owner)).split(run)).toHaveLength(4);
});
