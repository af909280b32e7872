import { ExactNumber } from "@sayso/protocol";
import { expect, test } from "vitest";
import { useStage } from "../../src/stage.ts";

const stage = useStage();
const refund = (amount, more = {}) => ({ server: "shop", tool: "refund", arguments: { amount, ...more } });
const card = (text) => stage.phone.page.getByRole("article").filter({ hasText: text });

async function openHeld(name, call, mandate) {
  const agent = await stage.owner.createAgent(name, mandate);
  const id = await agent.hold(call);
  await stage.phone.open(`/requests/${id}`);
  return { agent, id };
}

test("one tap and the passkey release a waiting caller, and the outcome is shown as the client's word", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Approved");
  await phone.open(`/?agentId=${agent.id}`);
  await phone.sees("All clear");
  const nonce = "a-waiting-caller-1";
  const answer = agent.decide(refund(250), { nonce, waitSeconds: 25 });
  await phone.sees("The agent is waiting now");
  expect(await phone.accessibilityFindings()).toEqual([]);

  await phone.button("Approve").tap();
  expect(await answer).toMatchObject({ decision: "allow", cause: "approval" });
  await phone.page.getByRole("link", { name: /refund.*Used/ }).tap();
  await phone.sees("No outcome has been reported.");
  await agent.send("POST", "/v1/outcomes", { outcomes: [{ nonce, outcome: "error" }] });
  await phone.sees("Its client reports that the call ended in an error.");
});

test("with nobody waiting, the card offers a longer approval and never says that the call ran", async () => {
  const { phone, owner } = stage;
  const { agent, id } = await openHeld("Cron", refund(251));
  await phone.sees("Nobody is waiting");
  await phone.page.getByLabel("Keep the approval for").selectOption("7 days");
  await phone.button("Approve").tap();
  await phone.sees("Nothing has run yet.");
  expect(Date.parse((await owner.request(id)).expiresAt) - Date.now()).toBeGreaterThan(6.9 * 24 * 3_600_000);
  expect(await phone.accessibilityFindings()).toEqual([]);

  await phone.button("Deny after all").tap();
  await phone.button("Deny").tap();
  await phone.sees("Owner denied it.");
  expect((await agent.decide(refund(251))).decision).toBe("deny");
});

test("a denial carries its note, by keyboard alone and without a passkey", async () => {
  const { phone } = stage;
  const { agent } = await openHeld("Denied", refund(252));
  const { signatures } = await phone.passkeys();
  await phone.button("Deny").press("Enter");
  await phone.page.getByLabel("Note to the agent").fill("Offer a voucher.");
  expect(await phone.accessibilityFindings()).toEqual([]);
  for (const key of ["Tab", "Tab", "Enter"]) await phone.page.keyboard.press(key);
  await phone.sees("Owner denied it.");
  expect(await agent.decide(refund(252))).toMatchObject({
    decision: "deny",
    reason: expect.stringContaining("Offer a voucher."),
  });
  expect((await phone.passkeys()).signatures).toBe(signatures);
});

test("a response reaches the agent in place of the tool's result", async () => {
  const { phone } = stage;
  const { agent } = await openHeld("Answered", refund(253));
  await phone.button("Respond").tap();
  await phone.page.getByLabel("Your response").fill("Refunded by hand.");
  await phone.button("Send response").tap();
  await phone.sees("Owner answered with text.");
  expect(await agent.decide(refund(253))).toMatchObject({ decision: "deny", response: "Refunded by hand." });
});

test("an edit is checked against the deny rules, and what runs keeps every digit", async () => {
  const { phone } = stage;
  const order = new ExactNumber("12345678901234567890");
  const rules = [{ id: "huge", effect: "deny", tool: "refund", when: [{ arg: "amount", min: 1000 }] }];
  const { agent } = await openHeld("Edited", refund(254, { order }), { name: "Refunds", rules });
  await phone.button("Edit").tap();
  const amount = phone.page.getByLabel("amount");
  await amount.fill("fifty");
  await phone.button("Review").tap();
  await phone.sees("“amount” must be JSON.");
  expect(await phone.accessibilityFindings()).toEqual([]);

  await amount.fill("5000");
  await phone.button("Review").tap();
  await phone.sees(/"huge"/, phone.page.getByRole("alert"));
  await phone.button("Back").tap();
  await amount.fill("50");
  await phone.button("Review").tap();
  await phone.button("Approve edited call").tap();
  await phone.sees("Nothing has run yet.");
  expect(await agent.decide(refund(254, { order }))).toMatchObject({
    decision: "allow",
    editedCall: refund(50, { order }),
  });
});

test("one passkey approves several requests, each once, and none that arrived after Select all", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Batch");
  for (const amount of [301, 302, 303]) await agent.hold(refund(amount));
  await phone.open(`/?agentId=${agent.id}`);
  await phone.button("Select").tap();
  await phone.button("Select all").tap();
  await card("302").getByRole("checkbox").uncheck();
  await agent.hold(refund(304));
  await card("304").waitFor();
  expect(await phone.accessibilityFindings()).toEqual([]);

  const { signatures } = await phone.passkeys();
  await phone.button("Approve 2").tap();
  await phone.sees("2 waiting for an answer");
  expect((await phone.passkeys()).signatures).toBe(signatures + 1);
  const decisions = [];
  for (const amount of [301, 302, 303, 304, 301]) decisions.push((await agent.decide(refund(amount))).decision);
  expect(decisions).toEqual(["allow", "pending", "allow", "pending", "pending"]);
});

test("a quorum needs a second person, who must read an edit made under their eyes", async () => {
  const { phone, owner, browser, service } = stage;
  const rules = [{ id: "two", effect: "hold", tool: "refund", approvals: 2 }];
  const { agent, id } = await openHeld("Quorum", refund(400), { name: "Two people", rules });
  await phone.sees("0 of 2 approvals");
  const approver = await owner.invite("Second", { role: "approver", agentIds: [agent.id] });
  const other = await browser.device(service.url);
  await other.become(approver);
  await other.open(`/requests/${id}`);
  await other.button("Approve").waitFor();

  await owner.sign({ type: "approval", requestIds: [id], editedArguments: { amount: 40 } });
  await phone.button("You approved").waitFor();
  await other.sees("1 of 2 approvals");
  await other.button("I have read the edit").tap();
  await other.button("Approve").tap();
  await other.sees("Signed by Owner, Second.");
  expect(await agent.decide(refund(400))).toMatchObject({ decision: "allow", editedCall: refund(40) });
});
