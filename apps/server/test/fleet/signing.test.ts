import { newNonce } from "@sayso/protocol";
import { send } from "@sayso/testkit";
import { describeMandates } from "@sayso/verify/replay";
import { expect, test } from "vitest";
import { approverOf, call, mandateWith, refusal, waiting } from "../world.ts";
import { fleet, verified, WRITING } from "./scene.ts";

test("one signature names every agent, and each keeps its own versions, limits and revocation", async () => {
  const { owner, agents, agentIds } = await fleet();
  const [one, two, three] = agents;
  const waiter = await waiting(owner, three, call("write"));
  const draft = await owner.draft({ type: "mandate", agentIds, mandate: WRITING });
  expect(JSON.parse(draft.statement).content.agents).toEqual([
    { agentId: one.id, agentName: "One", version: 2 },
    { agentId: two.id, agentName: "Two", version: 1 },
    { agentId: three.id, agentName: "Three", version: 1 },
  ]);
  await owner.signDraft(draft);
  expect((await waiter.answer).decision).toBe("allow");
  const verdict = async (agent, tool) => (await agent.decide(call(tool))).decision;
  expect([await verdict(one, "write"), await verdict(one, "write"), await verdict(two, "write")]).toEqual([
    "allow",
    "pending",
    "allow",
  ]);
  await owner.post(`/v1/agents/${two.id}/mandate/revoke`);
  expect([await verdict(two, "read"), await verdict(three, "read")]).toEqual(["pending", "allow"]);

  const uses = (await verified(owner)).mandates.map(({ agentName, version, allowed }) => [agentName, version, allowed]);
  expect(uses).toEqual([
    ["One", 1, 0],
    ["One", 2, 1],
    ["Two", 1, 1],
    ["Three", 1, 2],
  ]);
  expect(describeMandates(await verified(owner))[1].text).toBe(
    'Owner signed "Test" for 3 agents. It allowed 4 calls, denied 0 and held 2.',
  );
  const [newest] = (await owner.get("/v1/audit/decisions")).items;
  const evidence = await owner.send("GET", `/v1/audit/decisions/${newest.index}/evidence`);
  expect((await verified(owner, evidence.text)).findings).toMatchObject([
    { agentName: "Three", mandate: { version: 1 } },
  ]);
});

test("it is signed for all or for none", async () => {
  const { owner, agents, agentIds } = await fleet();
  const input = { type: "mandate", agentIds, mandate: WRITING };
  const draft = await owner.draft(input);
  await owner.signMandate(agents[2].id, mandateWith());
  await expect(owner.signDraft(draft)).rejects.toEqual(refusal("mandate_conflict"));
  await expect(owner.draft({ ...input, baseVersions: { [agents[2].id]: 0 } })).rejects.toEqual(
    refusal("mandate_conflict"),
  );
  for (const fault of [
    { agentIds: [] },
    { agentIds: [agentIds[0], agentIds[0]] },
    { agentId: agentIds[0] },
    { agentIds: undefined },
  ]) {
    await expect(owner.draft({ ...input, ...fault })).rejects.toEqual(refusal("invalid_input"));
  }
  await owner.post(`/v1/agents/${agentIds[1]}/revoke`);
  await expect(owner.draft(input)).rejects.toEqual(refusal("conflict"));
  expect((await agents[0].decide(call("write"))).decision).toBe("pending");
});

test("only the agents that it names get its evidence, and a first-release client is told to upgrade", async () => {
  const { owner, agents, agentIds } = await fleet();
  const { hash } = await owner.sign({ type: "mandate", agentIds: agentIds.slice(0, 2), mandate: WRITING });
  expect((await agents[2].send("GET", `/v1/evidence/${hash}`)).status).toBe(404);
  await expect(agents[0].decide(call("read"), { mandate: hash })).rejects.toThrow(
    /client_too_old.*several agents.*Upgrade/,
  );
  const alone = await owner.sign({ type: "mandate", agentIds: [agentIds[0]], mandate: WRITING });
  expect((await agents[0].decide(call("read"), { mandate: alone.hash })).decision).toBe("allow");
});

test("law 4: a label grants nothing, and shows who has drifted from its mandate", async () => {
  const { owner, agents, agentIds } = await fleet();
  const drifted = async () => (await owner.get("/v1/labels/ci")).driftedIds;
  expect(await owner.get("/v1/labels/ci")).toMatchObject({ agentIds, applied: null, driftedIds: [] });
  await owner.sign({ type: "mandate", agentIds, mandate: WRITING, label: "ci" });
  expect(await drifted()).toEqual([]);

  const late = await owner.createAgent("Late");
  await owner.post("/v1/labels/%20CI/agents", { add: [late.id] });
  expect((await late.decide(call("read"))).decision).toBe("pending");
  await owner.signMandate(agents[0].id, mandateWith());
  await owner.post(`/v1/agents/${agents[1].id}/mandate/revoke`);
  expect(await drifted()).toEqual([agents[0].id, agents[1].id, late.id]);
  await owner.signMandate(agents[0].id, WRITING);
  await owner.post("/v1/labels/ci/agents", { remove: [late.id] });
  expect(await drifted()).toEqual([agents[1].id]);
  await expect(owner.post("/v1/labels/a%20b/agents", { add: agentIds })).rejects.toEqual(refusal("invalid_input"));
});

test("a label's agents are frozen at once, and unfrozen with one signature", async () => {
  const { owner, agents, agentIds } = await fleet();
  const outsider = await owner.createAgent("Outsider", mandateWith());
  const approver = await owner.invite("Approver", approverOf(agents[0], agents[1]));
  const causes = () =>
    Promise.all([...agents, outsider].map(async (agent) => (await agent.decide(call("read"))).cause));
  await expect(approver.post("/v1/freeze", { label: "ci" })).rejects.toEqual(refusal("forbidden"));
  await expect(owner.post("/v1/freeze", { label: "typo" })).rejects.toEqual(refusal("not_found"));
  await owner.post("/v1/freeze", { label: "ci" });
  expect(await causes()).toEqual(["frozen", "frozen", "frozen", "mandate"]);
  await expect(approver.draft({ type: "unfreeze", agentIds })).rejects.toEqual(refusal("forbidden"));
  await approver.sign({ type: "unfreeze", agentIds: agentIds.slice(0, 2) });
  expect(await causes()).toEqual(["mandate", undefined, "frozen", "mandate"]);
  expect((await verified(owner)).ok).toBe(true);
});

test("the list says which client an agent last used, and whether its commands run contained", async () => {
  const {
    owner,
    agents: [agent],
  } = await fleet();
  async function after(asked, userAgent) {
    const headers = { authorization: `Bearer ${agent.key}`, "user-agent": userAgent };
    await send("POST", `${agent.url}/v1/decisions`, headers, { call: asked, nonce: newNonce() });
    const { clientVersion, contained } = await owner.get(`/v1/agents/${agent.id}`);
    return [clientVersion, contained];
  }
  const bash = { server: "builtin", tool: "Bash", arguments: { command: "ls" } };
  expect(await after(call("read"), "curl/8")).toEqual([null, null]);
  expect(await after({ ...bash, context: { sandbox: true } }, "sayso/0.2.0")).toEqual(["0.2.0", true]);
  expect(await after(call("read"), "sayso/0.2.0")).toEqual(["0.2.0", true]);
  expect(await after(bash, "sayso/0.3.0")).toEqual(["0.3.0", false]);
});

test("one backtest adds up the agents, each under its own mandate and with its own limits", async () => {
  const {
    owner,
    agents: [one, two],
    agentIds,
  } = await fleet();
  for (const agent of [one, two]) for (const n of [1, 2]) await agent.decide(call("write", { n }));
  await two.decide(call("drop"));
  await one.decide(call("read"));
  expect(await owner.post("/v1/backtest", { agentIds, mandate: WRITING })).toMatchObject({
    days: 30,
    calls: 6,
    overLimit: 2,
    released: 2,
    turnedDown: 1,
    verdicts: { current: { allow: 1, hold: 5, deny: 0 }, draft: { allow: 3, hold: 2, deny: 1 } },
    newlyAllowed: { count: 2, tools: [{ tool: "write", count: 2, examples: [{ preview: "n: 1" }] }] },
    agents: [
      { id: one.id, newlyAllowed: 1, newlyDenied: 0 },
      { id: two.id, newlyAllowed: 1, newlyDenied: 1 },
    ],
  });
  const approver = await owner.invite("Approver", approverOf(one));
  expect((await approver.get("/v1/overview/agents")).items).toEqual([
    { agentId: one.id, allowed: 1, held: 2, denied: 0 },
  ]);
});

test("the waiting requests of every agent are released, also of those that the signer does not wait for", async () => {
  const { owner } = await fleet();
  const agents = await Promise.all(Array.from({ length: 12 }, (_, n) => owner.createAgent(`Asker ${n}`)));
  await Promise.all(agents.map((agent) => agent.hold(call("write"))));
  await owner.sign({ type: "mandate", agentIds: agents.map(({ id }) => id), mandate: WRITING });
  await expect.poll(() => owner.pending(), { timeout: 20_000 }).toEqual([]);
});
