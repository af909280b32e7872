import { Receiver } from "@sayso/server/testing";
import { expect, onTestFinished, test } from "vitest";
import { useStage } from "../../src/stage.ts";

const stage = useStage();
const refund = (amount, more = {}) => ({ server: "shop", tool: "refund", arguments: { amount, ...more } });
const TWO_PEOPLE = { name: "Two", rules: [{ id: "two", effect: "hold", tool: "refund", approvals: 2 }] };
const approverOf = (agent) => ({ role: "approver", agentIds: [agent.id] });

test("an approval that is withdrawn returns to the inbox, warns of its quorum, and is told as withdrawn", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Quorum", TWO_PEOPLE);
  const leaver = await owner.invite("Leaver", approverOf(agent));
  const { id, holdIndex } = await owner.request(await agent.hold(refund(400)));
  await leaver.approve(id);
  await phone.open(`/?agentId=${agent.id}`);
  await phone.button("Approve").tap();
  await phone.sees("All clear");

  await owner.delete(`/v1/people/${leaver.id}`);
  await phone.sees("Too few people can approve this");
  await phone.sees("1 of 2 approvals");
  expect(await phone.page.getByText("All clear").count()).toBe(0);

  await phone.open(`/audit/${holdIndex}`);
  await phone.sees("Leaver approved, but the approval was withdrawn");
  await phone.sees("Leaver was removed.");
  expect(await phone.page.getByText("approved the call with a passkey").count()).toBe(1);
});

test("the chosen duration is signed although the caller has come back", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Returning");
  const id = await agent.hold(refund(1));
  await phone.open(`/requests/${id}`);
  await phone.page.getByLabel("Keep the approval for").selectOption("7 days");
  const answer = agent.decide(refund(1), { waitSeconds: 25 });
  await phone.sees("runs one time, within 7 days");
  await phone.button("Approve").tap();
  await answer;
  expect(Date.parse((await owner.request(id)).expiresAt) - Date.now()).toBeGreaterThan(6.9 * 24 * 3_600_000);
});

test("a selection takes all, outlasts the filter, says what ended, and its approvals can be found again", async () => {
  const { phone, owner } = stage;
  const [many, few] = [await owner.createAgent("Many"), await owner.createAgent("Few")];
  const ids = await Promise.all(Array.from({ length: 30 }, (_, n) => many.hold(refund(1000 + n))));
  const last = await few.hold(refund(7));
  await phone.open(`/?agentId=${many.id}`);
  await phone.button("Select").tap();
  await phone.button("Select all").tap();
  await phone.button("Approve 30").waitFor();
  await phone.page.getByLabel("Agent", { exact: true }).selectOption("Few (1)");
  await phone.page.getByLabel("Select this request").check();
  await phone.sees("This includes 30 requests of other agents.");
  await owner.deny(ids[0]);
  await phone.sees("shop · refund (amount: 1000) was answered meanwhile");

  await phone.page.route("**/signature", (route) => owner.deny(ids[1]).then(() => route.continue()), { times: 1 });
  await phone.button("Approve 30").tap();
  await phone.sees("Nothing was approved");
  await phone.button("Approve 29").tap();
  await phone.sees("All clear");
  expect((await owner.request(last)).state).toBe("approved");

  await phone.open(`/?agentId=${many.id}`);
  const unused = phone.page.getByRole("region", { name: "Unused approvals" }).getByRole("listitem");
  for (const count of [20, 28]) {
    await phone.button("Show older approvals").tap();
    await expect.poll(() => unused.count()).toBe(count);
  }
});

test("Activity shows what an edit ran, filters by a day, and drops erased text from an open search", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Edited");
  const asked = refund(777, { card: "4000-secret" });
  const { id, holdIndex } = await owner.request(await agent.hold(asked));
  await owner.sign({ type: "approval", requestIds: [id], editedArguments: { amount: 55, card: "4000-secret" } });
  await agent.decide(asked);
  await phone.open("/audit?q=4000-secret");
  const ran = phone.page.getByRole("link", { name: /amount: 55.*edited and approved by Owner.*Edited$/ });
  await ran.waitFor();

  await phone.button("Filters").tap();
  await phone.page.getByRole("option", { name: "Leaver (removed)" }).waitFor({ state: "attached" });
  await phone.page.getByLabel("Until", { exact: true }).fill("2020-01-01");
  await phone.sees("No calls match");
  await phone.page.getByLabel("Until", { exact: true }).fill(new Date().toLocaleDateString("sv"));
  await ran.waitFor();
  expect(await phone.accessibilityFindings()).toEqual([]);
  await owner.post("/v1/erasures", { index: holdIndex });
  await phone.sees("No calls match");

  await phone.open("/audit/abc");
  await phone.sees("There is nothing at this address");
});

test("a channel that starts failing shows in an admin's open inbox", async () => {
  const { phone, owner } = stage;
  const receiver = await Receiver.start();
  onTestFinished(() => receiver.stop());
  receiver.answers.set("/", (response) => response.writeHead(500).end());
  const channel = await owner.post("/v1/channels", { kind: "webhook", label: "Pager", url: receiver.url });
  const agent = await owner.createAgent("Noisy");
  await phone.open(`/?agentId=${agent.id}`);
  await phone.sees("All clear");
  await agent.hold(refund(2));
  await phone.sees("The channel Pager is failing");
  await owner.delete(`/v1/channels/${channel.id}`);
  await phone.page.getByText("The channel Pager is failing").waitFor({ state: "detached" });
});

test("requests are approved by keyboard alone: one, an edit of one, and several", async () => {
  const { browser, service, owner } = stage;
  const agent = await owner.createAgent("Keyboard");
  for (const amount of [11, 12, 13, 14]) await agent.hold(refund(amount));
  const desktop = await browser.device(service.url, { screen: "desktop" });
  await desktop.become(owner);
  const { page } = desktop;
  const card = (amount) => page.getByRole("article").filter({ has: page.getByText(`${amount}`, { exact: true }) });

  /** Presses Tab until the focus is visibly on the control, and then the key. */
  async function use(control, key = "Enter", move = "Tab") {
    await control.waitFor();
    for (let moves = 0; !(await control.evaluate((element) => element.matches(":focus-visible"))); moves++) {
      expect(moves).toBeLessThan(60);
      await page.keyboard.press(move);
    }
    await page.keyboard.press(key);
  }

  await desktop.open(`/?agentId=${agent.id}`);
  await use(desktop.button("Approve", card(14)));
  await desktop.sees("3 waiting for an answer");
  await use(desktop.button("Edit", card(13)));
  await use(page.getByLabel("amount"), "ControlOrMeta+a");
  await page.keyboard.type("3");
  await use(desktop.button("Review"));
  await use(desktop.button("Approve edited call"));
  await desktop.sees("2 waiting for an answer");
  await use(desktop.button("Select"), "Enter", "Shift+Tab");
  for (const amount of [12, 11]) await use(card(amount).getByRole("checkbox"), "Space");
  await use(desktop.button("Approve 2"));
  await desktop.sees("All clear");

  const answers = await Promise.all([11, 12, 13, 14].map((amount) => agent.decide(refund(amount))));
  expect(answers).toMatchObject(
    [{}, {}, { editedCall: refund(3) }, {}].map((more) => ({ decision: "allow", ...more })),
  );
  await page.close();
});
