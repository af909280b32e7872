import { expect, test } from "vitest";
import { inSlices } from "../../src/features/insights/pacing.ts";
import { call, DAY, HOUR, mandateWith, RULES, refusal, world } from "../world.ts";

const write = (path) => call("write", { path });
const IN_DATA = { id: "data", effect: "allow", tool: "write", when: [{ arg: "path", within: ["/srv/data"] }] };
const backtest = (owner, agent, mandate) => owner.post(`/v1/agents/${agent.id}/backtest`, { mandate });
const previews = ({ tools }) =>
  tools.flatMap(({ tool, examples }) => examples.map(({ preview }) => `${tool} ${preview}`));

test("counts the questions that a draft would have spared, and names what it changes", async () => {
  const { host, owner, agent } = await world();
  await agent.hold(write("/srv/data/too-old"));
  host.advance(31 * DAY);
  await owner.signIn();
  await owner.approve(await agent.hold(write("/srv/data/a")));
  await agent.decide(write("/srv/data/a"));
  await agent.hold(write("/srv/data/b\u202E"));
  await agent.hold(write("/etc/x"));
  await agent.decide(call("read"));
  await agent.decide(call("drop"));
  await (await owner.createAgent("Other")).hold(write("/srv/data/other"));
  const size = host.service.log.head.size;

  const result = await backtest(owner, agent, {
    name: "Draft",
    rules: [IN_DATA, { id: "no", effect: "deny", tool: "read" }],
  });
  expect(result).toMatchObject({
    days: 30,
    calls: 5,
    questions: 3,
    spared: 2,
    alreadySpared: 0,
    released: 1,
    erased: 0,
  });
  expect(previews(result.newlyAllowed)).toEqual(["write path: /srv/data/b<U+202E>", "write path: /srv/data/a"]);
  expect([previews(result.newlyHeld), previews(result.newlyDenied), result.overruled.count]).toEqual([
    ["drop "],
    ["read "],
    0,
  ]);
  expect(host.service.log.head.size).toBe(size);

  await owner.signMandate(agent.id, mandateWith(IN_DATA));
  expect(await backtest(owner, agent, mandateWith(IN_DATA))).toMatchObject({
    spared: 2,
    alreadySpared: 2,
    newlyAllowed: { count: 0 },
  });
});

test("warns about each call that a person denied, answered or edited", async () => {
  const { owner, agent } = await world();
  await owner.deny(await agent.hold(write("/srv/data/denied")));
  await agent.decide(write("/srv/data/denied"));
  await owner.post(`/v1/requests/${await agent.hold(write("/srv/data/answered"))}/respond`, { text: "No need" });
  await owner.sign({
    type: "approval",
    requestIds: [await agent.hold(write("/srv/data/edited"))],
    editedArguments: { path: "/srv/x" },
  });
  await owner.deny(await agent.hold(write("/etc/still-held")));

  const { overruled } = await backtest(owner, agent, mandateWith(IN_DATA));
  expect(previews(overruled)).toEqual(["edited", "answered", "denied"].map((name) => `write path: /srv/data/${name}`));
});

test("charges a draft's limits in sliding windows, and leaves the real ones alone", async () => {
  const { host, owner, agent } = await world();
  for (const [order, amount] of [0.1, 0.2, 0.1].entries()) await agent.hold(call("pay", { amount, order }));
  host.advance(2 * HOUR);
  await agent.hold(call("pay", { amount: 0.3 }));
  const draft = mandateWith({
    id: "pay",
    effect: "allow",
    tool: "pay",
    limit: { per: "1h", sum: { arg: "amount", max: 0.3 } },
  });

  expect(await backtest(owner, agent, draft)).toMatchObject({ questions: 4, spared: 3, overLimit: 1 });
  await owner.signMandate(agent.id, draft);
  await backtest(owner, agent, draft);
  expect((await owner.get(`/v1/agents/${agent.id}`)).budgets[0].sum.used).toBe("0");
});

test("predicts the releases that signing makes, under limits as far used as they are", async () => {
  const capped = (id, calls) => mandateWith({ id, effect: "allow", tool: "pay", limit: { per: "24h", calls } });
  const { owner, agent } = await world();
  await owner.signMandate(agent.id, capped("pay", 2));
  for (const n of [1, 2]) await agent.decide(call("pay", { n }));
  const ids = [];
  for (let n = 3; n <= 10; n++) ids.push(await agent.hold(call("pay", { n })));
  const states = async () =>
    (await Promise.all(ids.map((id) => owner.request(id)))).map(({ state }) => state[0]).join("");

  expect(await backtest(owner, agent, capped("pay", 2))).toMatchObject({
    released: 0,
    budgets: [{ calls: { used: 2 } }],
  });
  expect((await backtest(owner, agent, capped("pay", 5))).released).toBe(3);
  expect((await backtest(owner, agent, mandateWith({ id: "no", effect: "deny", tool: "pay" }))).turnedDown).toBe(8);
  expect(await backtest(owner, agent, capped("renamed", 2))).toMatchObject({
    released: 2,
    budgets: [{ calls: { used: 0 } }],
    verdicts: { current: { allow: 2, hold: 8 }, draft: { allow: 2, hold: 8 } },
  });
  await owner.signMandate(agent.id, capped("renamed", 2));
  expect(await states()).toBe("rrpppppp");
});

test("takes end dates as they stand now, and counts erased calls", async () => {
  const { host, owner, agent } = await world();
  const id = await agent.hold(write("/srv/data/erased"));
  await owner.deny(id);
  await owner.post("/v1/erasures", { index: (await owner.request(id)).holdIndex });
  await agent.hold(write("/srv/data/kept"));
  const expiresAt = new Date(host.now() + HOUR).toISOString();
  const drafts = [mandateWith({ ...IN_DATA, expiresAt }), { ...mandateWith(IN_DATA), expiresAt }];

  for (const draft of drafts)
    expect(await backtest(owner, agent, draft)).toMatchObject({ questions: 2, spared: 1, erased: 1 });
  host.advance(2 * HOUR);
  for (const draft of drafts) expect((await backtest(owner, agent, draft)).spared).toBe(0);
});

test("reads past one page of calls, and keeps few examples", async () => {
  const { owner, agent } = await world();
  await Promise.all(Array.from({ length: 230 }, (_, n) => agent.decide(call("read", { n }))));
  const { calls, newlyHeld } = await backtest(owner, agent, { name: "Draft", rules: RULES.slice(1) });
  expect([calls, newlyHeld.count, previews(newlyHeld).length]).toEqual([230, 230, 5]);
});

test("refuses an invalid draft and an unknown agent", async () => {
  const { owner, agent } = await world();
  await expect(backtest(owner, agent, { name: "Draft" })).rejects.toEqual(refusal("invalid_mandate"));
  await expect(backtest(owner, { id: "nobody" }, mandateWith())).rejects.toEqual(refusal("not_found"));
});

test("calls are decided while long work runs, and the work ends once nobody wants it", async () => {
  const { agent } = await world();
  function* endless() {
    for (;;) yield;
  }
  const reader = new AbortController();
  const work = inSlices(endless(), reader.signal, () => {});
  expect((await agent.decide(call("read"))).decision).toBe("allow");
  reader.abort();
  await expect(work).rejects.toEqual(refusal("shutting_down"));
});
