import { expect, test } from "vitest";
import { periodsOf } from "../../src/features/insights/periods.ts";
import { QUARTER_HOUR_MS } from "../../src/stores/insights.ts";
import { approverOf, call, DAY, MINUTE, refusal, world } from "../world.ts";

test("counts each call once, times the answers, and ranks what asks", async () => {
  const { host, owner, agent } = await world();
  await agent.decide(call("read"));
  await agent.hold(call("write", { n: 0 }));
  host.advance(3 * DAY);
  await owner.signIn();
  await expect.poll(async () => (await owner.get("/v1/overview")).answers.missed).toBe(1);
  const [first, second] = [await agent.hold(call("write", { n: 1 })), await agent.hold(call("write", { n: 2 }))];
  await agent.hold(call("deploy"));
  await agent.decide(call("drop"));
  host.advance(2 * MINUTE);
  await owner.approve(first);
  await agent.decide(call("write", { n: 1 }));
  host.advance(20 * MINUTE);
  await owner.deny(second);
  await agent.decide(call("write", { n: 2 }));

  const { totals, series, answers, tools, rules } = await owner.get("/v1/overview");
  expect(totals).toEqual({ allowed: 1, held: 4, denied: 1 });
  expect([series.length, series.find(({ allowed }) => allowed > 0)]).toEqual([
    7,
    expect.objectContaining({ held: 1, denied: 0 }),
  ]);
  expect(answers).toMatchObject({ approved: 1, denied: 1, missed: 1 });
  expect([answers.medianSeconds, answers.slowestTenthSeconds].map((seconds) => Math.floor(seconds / 60))).toEqual([
    2, 22,
  ]);
  expect(answers.bands.map(({ count }) => count)).toEqual([0, 0, 1, 1, 0, 0]);
  expect(tools[0]).toEqual({
    agent: { id: agent.id, name: "Agent" },
    server: "files",
    tool: "write",
    questions: 3,
    approved: 1,
    denied: 1,
  });
  expect(rules.map(({ ruleId, questions }) => [ruleId, questions])).toEqual([
    [null, 3],
    ["deploy", 1],
  ]);
  expect((await owner.get("/v1/overview?range=24h")).totals).toEqual({ allowed: 0, held: 3, denied: 1 });
});

test("can keep to a label, and count together the agents that have the same mandate", async () => {
  const { owner, agent } = await world();
  const mandate = { name: "Fleet", rules: [{ id: "deploys", effect: "hold", tool: "deploy" }] };
  const fleet = [await owner.createAgent("A", mandate), await owner.createAgent("B", mandate)];
  await owner.post("/v1/labels/ci/agents", { add: fleet.map(({ id }) => id) });
  for (const each of [agent, ...fleet]) await each.hold(call("deploy"));
  const rows = async (query) =>
    (await owner.get(`/v1/overview?${query}`)).tools.map(({ questions, otherAgents }) => [questions, otherAgents]);
  const alone = [1, undefined];
  expect(await rows("")).toEqual([alone, alone, alone]);
  expect(await rows("group=mandate")).toEqual([[2, 1], alone]);
  expect(await rows("label=ci")).toEqual([alone, alone]);
});

test("stays right for readers at the same moment, for new calls, and after a restart", async () => {
  const { host, owner, agent } = await world();
  const allowed = async () => (await owner.get("/v1/overview")).totals.allowed;
  expect(await allowed()).toBe(0);
  for (let round = 0; round < 6; round++)
    await Promise.all(Array.from({ length: 100 }, () => agent.decide(call("read"))));
  expect(await Promise.all([allowed(), allowed(), allowed()])).toEqual([600, 600, 600]);
  await agent.decide(call("read"));
  expect(await allowed()).toBe(601);
  await host.restart();
  await expect.poll(allowed).toBe(601);
});

test("an approver's overview holds only their own agents, and an auditor's holds all", async () => {
  const { owner, agent } = await world();
  const other = await owner.createAgent("Other");
  await agent.hold(call("write"));
  await other.hold(call("hidden"));
  const approver = await owner.invite("Approver", approverOf(agent));
  const auditor = await owner.invite("Auditor", { role: "auditor", agentIds: [] });

  expect(await approver.get("/v1/overview")).toMatchObject({
    totals: { held: 1 },
    tools: [{ tool: "write" }],
    rules: [{ questions: 1 }],
  });
  await expect(approver.get(`/v1/overview?agentId=${other.id}`)).rejects.toEqual(refusal("not_found"));
  expect((await auditor.get("/v1/overview")).totals.held).toBe(2);
  expect((await auditor.get(`/v1/overview?agentId=${other.id}`)).tools).toMatchObject([{ tool: "hidden" }]);
  await expect(owner.get("/v1/overview?timeZone=Nowhere")).rejects.toEqual(refusal("invalid_input"));
});

test.each([
  ["7d", "Europe/Paris", "2027-03-29T10:00Z", ["2027-03-26T23:00", "2027-03-27T23:00", "2027-03-28T22:00"]],
  ["30d", "America/New_York", "2027-11-08T04:59Z", ["2027-11-05T04:00", "2027-11-06T04:00", "2027-11-07T04:00"]],
  ["24h", "Asia/Kathmandu", "2027-01-01T10:00Z", ["2027-01-01T07:15", "2027-01-01T08:15", "2027-01-01T09:15"]],
])("%s in %s follows the local clock", (range, timeZone, now, lastThree) => {
  const { periods } = periodsOf({ range, timeZone }, Date.parse(now));
  expect(periods.slice(-3).map(({ first }) => new Date(first * QUARTER_HOUR_MS).toISOString().slice(0, 16))).toEqual(
    lastThree,
  );
});

test("a request counts as approved only once it has its quorum", async () => {
  const { owner, agent } = await world();
  const id = await agent.hold(call("deploy"));
  await owner.approve(id);
  expect((await owner.get("/v1/overview")).answers.approved).toBe(0);
  await (await owner.invite("Approver", approverOf(agent))).approve(id);
  expect((await owner.get("/v1/overview")).answers.approved).toBe(1);
});
