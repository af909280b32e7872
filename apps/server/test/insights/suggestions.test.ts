import { expect, test } from "vitest";
import { call, mandateWith, world } from "../world.ts";

async function approving() {
  const { owner, agent } = await world();
  const approve = async (...calls) => owner.approve(...(await Promise.all(calls.map((each) => agent.hold(each)))));
  return { owner, agent, approve, suggest: (query = "") => owner.get(`/v1/agents/${agent.id}/suggestions${query}`) };
}
const write = (name) => call("write", { path: `/srv/data/${name}` });

test("suggests a rule after three approvals of like calls, until it is signed", async () => {
  const { owner, agent, approve, suggest } = await approving();
  await approve(write("a"), write("b"), call("write", { path: "/srv/other/c" }));
  expect((await suggest()).items).toEqual([]);

  await approve(write("c"));
  const rule = {
    id: "learned-write",
    effect: "allow",
    server: "files",
    tool: "write",
    when: [{ arg: "path", within: ["/srv/data"] }],
  };
  expect((await suggest()).items).toEqual([
    { rules: [rule], calls: 3, questions: 3, approvals: 3, example: 'write path="/srv/data/a"' },
  ]);

  await owner.signMandate(agent.id, mandateWith(rule));
  expect((await suggest()).items).toEqual([]);
});

test("an amount's ceiling is the largest that a person approved", async () => {
  const { owner, agent, approve, suggest } = await approving();
  await agent.hold(call("refund", { amount: 800 }));
  await approve(...[10, 45.5, 20].map((amount) => call("refund", { amount })));
  await agent.hold(call("refund", { amount: 900 }));
  await owner.deny(await agent.hold(call("refund", { amount: 50 })));
  expect((await suggest()).items[0].rules[0].when).toEqual([{ arg: "amount", min: 0, max: 45.5 }]);
});

test("never suggests a rule that would allow a call that a person denied", async () => {
  const { owner, agent, approve, suggest } = await approving();
  await approve(write("a"), write("b"), write("c"));
  await owner.deny(await agent.hold(write("deep/secret")));
  expect(await suggest()).toEqual({
    calls: 3,
    items: [],
    obstacles: [{ reason: expect.stringContaining("refused"), ruleIds: [], questions: 3 }],
  });
});

test("for one tool, a single question leads to its rule, or to the rule in the way", async () => {
  const { agent, suggest } = await approving();
  await agent.hold(write("a"));
  await agent.hold(call("deploy"));
  expect(await suggest("?server=files&tool=write")).toMatchObject({
    items: [{ questions: 1, approvals: 0 }],
    obstacles: [],
  });
  expect(await suggest("?server=files&tool=deploy")).toMatchObject({ items: [], obstacles: [{ ruleIds: ["deploy"] }] });
});

test("learns from allowed calls where a rule allows everything, and for a draft", async () => {
  const { owner } = await world();
  const agent = await owner.createAgent("Watched", { name: "M", rules: [{ id: "all", effect: "allow", tool: "*" }] });
  for (const name of ["a", "b", "c"])
    await Promise.all([agent.decide(write(name)), agent.decide(call("ping", { id: name }))]);
  const path = `/v1/agents/${agent.id}/suggestions`;
  const toolsIn = ({ items }) => items.map(({ rules, calls, questions }) => [rules[0].tool, calls, questions]).sort();
  expect(toolsIn(await owner.get(path))).toEqual([
    ["ping", 3, 0],
    ["write", 3, 0],
  ]);
  const mandate = { name: "Draft", rules: [{ id: "ping", effect: "allow", tool: "ping" }] };
  expect(toolsIn(await owner.post(path, { mandate }))).toEqual([["write", 3, 0]]);
});
