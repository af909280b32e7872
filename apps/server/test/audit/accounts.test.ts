import { TestAgent, TestPerson } from "@sayso/testkit";
import { afterAll, expect, test } from "vitest";
import { call, MANDATE, openScene } from "./scene.ts";

const scene = await openScene();
const { owner, agent, running } = scene;
afterAll(() => running.stop());

const approverGrant = { role: "approver", agentIds: [agent.id] };
const rows = async (filter) => (await owner.get(`/v1/audit/decisions?${new URLSearchParams(filter)}`)).items;
const found = async (filter) => (await rows(filter)).map(({ index }) => index);

test("an edited call is listed, exported and found as what ran", async () => {
  const asked = call("pay", { amount: 777 });
  await owner.sign({ type: "approval", requestIds: [await agent.hold(asked)], editedArguments: { amount: 55 } });
  await scene.decide(asked);
  const both = [
    { verdict: "allow", preview: "amount: 55", edited: true },
    { verdict: "hold", preview: "amount: 777", edited: true },
  ];
  for (const q of ["55", "amount: 55", "777"]) expect(await rows({ q, tool: "pay" })).toMatchObject(both);
  const [, ran, held] = (await owner.get("/v1/audit/decisions.csv?tool=pay")).split("\r\n");
  expect(ran).toMatch(/,"\{""amount"":55\}",yes,"\{""amount"":777\}"$/);
  expect(held).toMatch(/,"\{""amount"":777\}",yes,$/);
});

test("whatever a row shows finds that row", async () => {
  const other = await owner.createAgent("Édith's bot", MANDATE);
  for (const values of [
    { version: "1.0" },
    { count: 3, dry: true, name: 'say "hi", twice' },
    { command: "cd C:\\new\n\tmake  all" },
    { path: `/${"long/".repeat(40)}` },
  ]) {
    const index = await scene.decide(call("read_shown", values), undefined, other);
    const { preview } = await owner.get(`/v1/audit/decisions/${index}`);
    expect(await found({ q: preview.replace(/\s+/g, " ") })).toEqual([index]);
  }
  for (const q of ["édith", "files · read_shown"]) expect(await found({ q })).toHaveLength(4);
  expect(await found({ q: "version: 1.1" })).toEqual([]);
});

test("a date alone stands for its whole day", async () => {
  const index = await scene.decide(call("read_dated"));
  const day = (await owner.get(`/v1/audit/decisions/${index}`)).time.slice(0, 10);
  expect(await found({ tool: "read_dated", from: day, to: day })).toEqual([index]);
  expect(await found({ tool: "read_dated", to: "2020-01-01" })).toEqual([]);
});

test("a denial names who denied, and they can be looked for after their removal", async () => {
  const leaver = await owner.invite("Leaver", approverGrant);
  const { holdIndex } = await leaver.deny(await agent.hold(call("wipe")), "No");
  await owner.delete(`/v1/people/${leaver.id}`);
  expect(await agent.decide(call("wipe"))).toMatchObject({
    cause: "denied_by_owner",
    reason: "Leaver denied this call: No",
  });
  const names = async (query) => (await owner.get(`/v1/people${query}`)).items.map(({ name }) => name);
  expect([await names(""), await names("?removed=include")]).toEqual([["Owner"], ["Owner", "Leaver"]]);
  expect(await found({ q: "leaver", verdict: "hold" })).toEqual([holdIndex]);
});

test("only the approvals that count are listed for a request", async () => {
  const first = await owner.invite("First", approverGrant);
  const { id, holdIndex } = await owner.request(await agent.hold(call("deploy")));
  await first.approve(id);
  await owner.delete(`/v1/people/${first.id}`);
  const { hash } = await owner.approve(id);
  expect((await owner.get(`/v1/audit/decisions/${holdIndex}`)).request.approvals).toEqual([hash]);
});

test("changes name the agents, device, channel and invitee", async () => {
  const invitation = await owner.post("/v1/links", { kind: "invitation", name: "Guest", grant: approverGrant });
  await owner.delete(`/v1/links/${invitation.id}`);
  const channel = await owner.post("/v1/channels", { kind: "ntfy", label: "Ops (night)", url: "https://ntfy.test/t" });
  await owner.delete(`/v1/channels/${channel.id}`);
  const link = await owner.post("/v1/links", { kind: "device" });
  const phone = await new TestPerson(running.url).enrol(link.url);
  await owner.sign({ type: "passkey", linkId: link.id });
  await owner.delete(`/v1/passkeys/${phone.authenticator.id}`);
  expect((await owner.get("/v1/audit/changes?limit=7")).items.map(({ summary }) => summary).reverse()).toEqual([
    "Invited Guest",
    "Cancelled the invitation of Guest",
    "Added the channel Ops (night)",
    "Removed the channel Ops (night)",
    "Made a link to add a device for Owner",
    "Added the passkey “Passkey” of Owner",
    "Removed the passkey “Passkey” of Owner",
  ]);
});

test("before an erasure, the versions of the mandate that quote the call are named", async () => {
  const quoted = await scene.decide(call("read_run", { command: "login --token=tk_5ecret_42 now" }));
  const unquoted = await scene.decide(call("read_run", { command: "login now" }));
  const rule = {
    id: "login",
    effect: "allow",
    tool: "run",
    when: [{ arg: "command", shell: ["login --token=tk_5ecret_42 *"] }],
  };
  await owner.signMandate(agent.id, { ...MANDATE, rules: [...MANDATE.rules, rule] });
  await owner.signMandate(agent.id, MANDATE);
  expect(await owner.get(`/v1/erasures/copies?index=${quoted}`)).toEqual({ versions: [2] });
  expect(await owner.get(`/v1/erasures/copies?index=${unquoted}`)).toEqual({ versions: [] });
});

test("replacing a key ends its requests and unused approvals only when asked to", async () => {
  const leaky = await owner.createAgent("Leaky");
  const ids = [await leaky.hold(call("a")), await leaky.hold(call("b"))];
  await owner.approve(ids[1]);
  const states = async () => (await owner.get(`/v1/requests?ids=${ids}`)).items.map(({ state }) => state);
  await owner.send("POST", `/v1/agents/${leaky.id}/key`);
  expect(await states()).toEqual(["approved", "pending"]);
  const { key } = await owner.post(`/v1/agents/${leaky.id}/key`, { endRequests: true });
  expect(await states()).toEqual(["expired", "expired"]);
  expect((await new TestAgent(running.url, leaky.id, key).decide(call("b"))).decision).toBe("pending");
  await scene.verifyExport();
});
