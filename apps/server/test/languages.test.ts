import { newNonce } from "@sayso/protocol";
import { send } from "@sayso/testkit";
import { expect, test } from "vitest";
import { call, entryOf, mandateWith, refusal, world } from "./world.ts";

function askAs(agent, languages, query = {}) {
  const headers = { authorization: `Bearer ${agent.key}`, ...(languages && { "sayso-languages": languages }) };
  return send("POST", `${agent.url}/v1/decisions`, headers, { call: call("read"), nonce: newNonce(), ...query });
}

test("the service remembers which languages an agent's client knows", async () => {
  const { host, owner, agent } = await world();
  const known = async () => (await owner.get(`/v1/agents/${agent.id}`)).languages;
  expect(await known()).toBe(null);
  await askAs(agent, undefined);
  expect(await known()).toEqual([1]);
  await askAs(agent, "2, 1");
  await host.restart();
  expect(await known()).toEqual([1, 2]);
  expect((await askAs(agent, "two")).body.code).toBe("invalid_input");
});

test("an entry's evaluator is its mandate's language", async () => {
  const { host, owner, agent } = await world();
  expect((await entryOf(host, await agent.decide(call("read")))).evaluator).toBe(1);
  await owner.signMandate(agent.id, { ...mandateWith(), language: 2 });
  expect((await entryOf(host, await agent.decide(call("read")))).evaluator).toBe(2);
});

test("a client that cannot read the mandate is told how to upgrade, and spends no approval", async () => {
  const { host, owner, agent } = await world();
  const { hash } = await owner.signMandate(agent.id, { ...mandateWith(), language: 2 });
  await owner.approve(await agent.hold(call("write")));
  for (const mandate of [hash, null]) {
    const asked = agent.decide(call("write"), { mandate });
    await expect(asked).rejects.toEqual(refusal("client_too_old"));
    await expect(asked).rejects.toThrow(`${host.url}/client/sayso-client.tgz`);
  }
  expect((await agent.send("GET", `/v1/evidence/${hash}`)).body.code).toBe("client_too_old");
  expect((await askAs(agent, "1,2", { call: call("write"), mandate: hash })).body.cause).toBe("approval");
});

test("the list of agents shows each one's newest mandate, freeze and waiting requests", async () => {
  const { owner, agent } = await world();
  await owner.createAgent("Bare");
  const expiresAt = "2099-01-01T00:00:00.000Z";
  await owner.signMandate(agent.id, { ...mandateWith(), name: "12", expiresAt });
  await agent.hold(call("write"));
  await owner.post("/v1/freeze", { agentId: agent.id });
  expect((await owner.get("/v1/agents")).items).toMatchObject([
    { frozen: true, pendingRequests: 1, mandate: { name: "12", version: 2, expiresAt, revoked: false } },
    { frozen: false, pendingRequests: 0, mandate: null, lastCallAt: null },
  ]);
});
