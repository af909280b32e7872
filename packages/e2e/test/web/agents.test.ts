import { TestAgent } from "@sayso/testkit";
import { expect, test } from "vitest";
import { useStage } from "../../src/stage.ts";

const stage = useStage();
const refund = (amount) => ({ server: "shop", tool: "refund", arguments: { amount } });
const limit = { per: "24h", calls: 20, sum: { arg: "amount", max: 500 } };
const MANDATE = { name: "Refunds", rules: [{ id: "refunds", effect: "allow", tool: "refund", limit }] };

async function confirm(name) {
  await stage.phone.button(name).tap();
  await stage.phone.button(name, stage.phone.page.getByRole("dialog")).tap();
}

test("one tap freezes an agent or all of them and releases waiters, and only the passkey lifts it", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Chilly", MANDATE);
  const waiting = agent.decide({ server: "shop", tool: "close" }, { waitSeconds: 25 });
  await phone.open("/agents");
  await phone.sees("1 waiting");
  const { signatures } = await phone.passkeys();
  await phone.button("Freeze Chilly").tap();
  expect(await waiting).toMatchObject({ decision: "deny", cause: "frozen" });
  await phone.button("Freeze all").tap();
  await phone.button("Unfreeze all").waitFor();
  expect((await phone.passkeys()).signatures).toBe(signatures);
  expect(await phone.accessibilityFindings()).toEqual([]);

  await phone.button("Unfreeze all").tap();
  await phone.button("Freeze all").waitFor();
  expect((await agent.decide(refund(1))).cause).toBe("frozen");
  await phone.page.getByRole("link", { name: "Chilly" }).tap();
  await phone.button("Unfreeze").tap();
  await phone.button("Freeze Chilly").waitFor();
  expect((await agent.decide(refund(1))).decision).toBe("allow");
  expect((await phone.passkeys()).signatures).toBe(signatures + 2);
});

test("an agent's page shows what is left and how to connect, and replaces and revokes", async () => {
  const { phone, owner, service } = stage;
  const agent = await owner.createAgent("Support", MANDATE);
  await phone.open(`/agents/${agent.id}`);
  await phone.sees("500 of 500 left");
  await agent.decide(refund(120.1));
  await phone.sees("379.9 of 500 left");
  await phone.sees("19 of 20 calls left");
  await phone.sees(`npm install --global --allow-remote=root ${service.url}/client/sayso-client.tgz`);
  expect(await phone.accessibilityFindings()).toEqual([]);

  await confirm("Replace key");
  const key = await phone.page.getByRole("figure", { name: "Agent key" }).locator("pre").textContent();
  await phone.button("I have saved it").tap();
  await phone.page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await phone.page.content()).not.toContain(key);
  await expect(agent.decide(refund(1))).rejects.toMatchObject({ code: "invalid_key" });
  const renewed = new TestAgent(service.url, agent.id, key);
  expect((await renewed.decide(refund(1))).decision).toBe("allow");

  await confirm("Revoke mandate");
  await phone.sees("Mandate revoked");
  expect((await renewed.decide(refund(1))).decision).toBe("pending");
  await confirm("Revoke agent");
  await phone.sees("Its key no longer works");
  await expect(renewed.decide(refund(1))).rejects.toMatchObject({ code: "agent_revoked" });
});

test.each([
  ["approver", ["Approve", "Deny", "Freeze Team approver"]],
  ["auditor", []],
])("an %s gets only the controls of that role, and loses the page on removal", async (role, expected) => {
  const { owner, browser, service } = stage;
  const agent = await owner.createAgent(`Team ${role}`, MANDATE);
  await agent.hold(refund(900));
  const person = await owner.invite(role, { role, agentIds: role === "approver" ? [agent.id] : [] });
  const device = await browser.device(service.url);
  await device.become(person);
  const controls = [];
  for (const [path, loaded] of [
    [`/?agentId=${agent.id}`, "900"],
    [`/agents/${agent.id}`, "Version 1"],
  ]) {
    await device.open(path);
    await device.sees(loaded, device.page.getByRole("main"));
    controls.push(...(await device.button(/^(Approve|Deny|Freeze|Replace|Revoke)/).allTextContents()));
  }
  expect(controls.sort()).toEqual(expected);

  await owner.delete(`/v1/people/${person.id}`);
  await device.button("Sign in with a passkey").waitFor();
});
