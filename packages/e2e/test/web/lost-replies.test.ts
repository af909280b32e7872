import { ServiceProcess, TestAgent } from "@sayso/testkit";
import { expect, onTestFinished, test } from "vitest";
import { useStage } from "../../src/stage.ts";

const stage = useStage();
const job = (name) => ({ server: "ci", tool: "run", arguments: { job: name } });
const shownKey = ({ page }) => page.getByRole("figure", { name: "Agent key" }).locator("pre").textContent();
const changes = async (type) =>
  (await stage.owner.get("/v1/audit/changes")).items.filter((change) => change.type === type);

test("a first enrolment whose replies are all lost ends signed in, with its one passkey", async () => {
  const service = await ServiceProcess.launch();
  onTestFinished(() => service.stop());
  const device = await stage.browser.device(service.url, { serviceWorkers: "block" });
  await device.open(service.setupLink);
  await device.page.getByLabel("Your name").fill("Owner");
  const mend = await device.loseReplies("**/v1/enrolments");
  await device.button("Create passkey").tap();
  await device.sees("may or may not have been done");
  await mend();
  await device.button("Try again").tap();
  await device.sees("Your first agent");
  expect((await device.passkeys()).count).toBe(1);

  await device.page.context().clearCookies();
  await device.open("/");
  await device.button("Sign in with a passkey").tap();
  await device.button("Account: Owner").waitFor();
  await device.page.close();
});

test("a double tap and a lost reply replace the key once, show it, and can end a leaked key's requests", async () => {
  const { phone, owner, service } = stage;
  const agent = await owner.createAgent("Leaky");
  const id = await agent.hold(job("planted"));
  await phone.open(`/agents/${agent.id}`);
  await phone.button("Replace key").tap();
  await phone.page.getByLabel("Also end its open requests").check();
  await phone.loseReplies("**/key", 1);
  await phone.button("Replace key", phone.page.getByRole("dialog")).dblclick();
  const key = await shownKey(phone);

  for (let press = 0; press < 3; press++) await phone.page.keyboard.press("Escape");
  await phone.button("Keep it open").tap();
  expect(await shownKey(phone)).toBe(key);
  await phone.button("I have saved it").tap();
  expect(await changes("agent_key_rotated")).toHaveLength(1);
  expect((await owner.request(id)).closure).toBe("revoked");
  expect((await new TestAgent(service.url, agent.id, key).decide(job("a"))).decision).toBe("pending");
});

test("a double click makes one invitation, and using it in the same browser keeps the sign-in", async () => {
  const { phone, owner } = stage;
  await phone.open("/people");
  await phone.button("Invite").tap();
  await phone.page.getByLabel("Name").fill("Guest");
  await phone.page.keyboard.press("Escape");
  await phone.button("Keep it open").tap();
  await phone.button("Make the link").dblclick();
  const url = await phone.page.getByRole("figure", { name: "One-time link" }).locator("pre").textContent();
  await phone.button("I have copied it").tap();
  expect((await owner.get("/v1/links")).items).toMatchObject([{ personName: "Guest" }]);

  await phone.open(url);
  await phone.button("Create passkey").tap();
  await phone.sees("still signed in as Owner");
  const code = await phone.page.locator(".confirmation-code").textContent();
  await phone.page.getByRole("link", { name: "Go to People" }).tap();
  await phone.button("Confirm Guest").tap();
  await phone.sees(code);
  await phone.button("The code matches").tap();
  await phone.sees("Guest has joined.");
});

test("an invitee can stop waiting", async () => {
  const { browser, service, owner } = stage;
  const link = await owner.post("/v1/links", {
    kind: "invitation",
    name: "Late",
    grant: { role: "auditor", agentIds: [] },
  });
  const device = await browser.device(service.url);
  await device.enrol(link.url);
  await device.button("Stop waiting").tap();
  await device.button("Sign in with a passkey").waitFor();
  await device.page.close();
});

test("an approval whose replies are all lost is found in the log, and reported as given", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Unheard");
  for (const name of ["one", "two"]) await agent.hold(job(name));
  await phone.open(`/?agentId=${agent.id}`);
  await phone.button("Select").tap();
  await phone.button("Select all").tap();
  await phone.loseReplies("**/signature");
  await phone.button("Approve 2").tap();
  await phone.page.getByRole("region", { name: "Selection" }).waitFor({ state: "detached" });
  expect(await phone.page.getByRole("link", { name: /Approved, unused/ }).count()).toBe(2);
  expect(await phone.page.getByRole("alert").count()).toBe(0);
});

test("a service that hangs ends in a message and a way on", async () => {
  const { browser, service, owner } = stage;
  const device = await browser.device(service.url, { serviceWorkers: "block" });
  await device.become(owner);
  await device.page.clock.install();
  const asked = device.page.waitForRequest("**/v1/session");
  await device.page.route("**/v1/session", () => {}, { times: 1 });
  await device.page.goto("/");
  await asked;
  await device.page.clock.fastForward(16_000);
  await device.sees("taking too long to answer");
  await device.button("Try again").tap();
  await device.button("Account: Owner").waitFor();
  await device.page.close();
});
