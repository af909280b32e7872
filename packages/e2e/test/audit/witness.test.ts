import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { runSayso, ServiceProcess, scratchFolder, TestPerson } from "@sayso/testkit";
import { afterAll, expect, test } from "vitest";
import { TestBrowser } from "../../src/browser.ts";

// One story, in order: each test starts from where the last one left the service and the browsers.

const ALARM = "The log's history has changed";

const service = await ServiceProcess.launch();
const browser = await TestBrowser.launch();
afterAll(() => Promise.all([browser.close(), service.stop()]));

const phone = await browser.device(service.url);
const owner = await phone.enrolOwner(service);
const auditor = await owner.invite("Auditor", { role: "auditor", agentIds: [] });
const laptop = await browser.device(service.url);
await laptop.become(auditor);
const agent = await owner.createAgent("support-bot", {
  name: "Support",
  rules: [{ id: "all", effect: "allow", tool: "*" }],
});

const held = await owner.createAgent("deploy-bot");

async function grow(count) {
  for (let n = 0; n < count; n++) await agent.decide({ server: "files", tool: "read" });
}

async function witnesses(device) {
  const size = (await owner.get("/v1/checkpoint")).split("\n")[1];
  await device.open("/audit");
  await device.sees(`witnessed the log up to ${size} entries`);
  expect(await device.page.getByRole("alert").count()).toBe(0);
}

async function alarms(device, words = ALARM) {
  await device.open("/");
  await device.sees(words);
}

/** Copies the data folder, and gives a way to put it back behind everyone's back. */
async function snapshot() {
  const copy = scratchFolder();
  const whileStopped = async (act) => {
    await service.stop();
    act();
    await service.start();
  };
  await whileStopped(() => cpSync(service.dataDir, copy, { recursive: true }));
  return () =>
    whileStopped(() => {
      rmSync(service.dataDir, { recursive: true });
      cpSync(copy, service.dataDir, { recursive: true });
    });
}

async function signInAgain(device, person) {
  await person.signIn();
  const [name, value] = person.cookie.split("=");
  await device.page.context().addCookies([{ name, value, url: service.url }]);
}

test("a log that only grows raises no alarm, but a withheld proof is noticed", async () => {
  await witnesses(phone);
  await grow(3);
  await phone.page.route("**/v1/consistency*", (route) => route.fulfill({ status: 500 }));
  await alarms(phone, "could not be checked");
  await phone.page.unrouteAll();
  await witnesses(phone);
});

test("a restore alarms every browser until an admin acknowledges it with a passkey", async () => {
  const backup = join(scratchFolder(), "sayso.backup");
  expect((await runSayso(["backup", backup], { env: service.env })).code).toBe(0);
  await grow(5);
  await witnesses(phone);
  await witnesses(laptop);
  await service.stop();
  expect(await runSayso(["restore", backup, "--yes"], { env: service.env })).toMatchObject({ code: 0 });
  await service.start();
  await signInAgain(phone, owner);
  await signInAgain(laptop, auditor);

  await alarms(laptop);
  expect(await laptop.button("Acknowledge").count()).toBe(0);
  await alarms(phone);
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.button("Acknowledge").click();
  await phone.button("Sign with passkey").click();
  await phone.page.getByText(ALARM).waitFor({ state: "detached" });
  await witnesses(laptop);
});

test("a rewritten history raises an alarm that stays, and an old acknowledgement does not excuse it", async () => {
  const rollBack = await snapshot();
  await grow(2);
  await witnesses(phone);
  await rollBack();
  await alarms(phone);
  await grow(2);
  await alarms(phone);
  await grow(2);
  await alarms(phone);

  await phone.button("Review").click();
  await phone.sees("Checkpoint seen before");
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.button("Trust the log as it is now").click();
  await phone.page.getByText(ALARM).waitFor({ state: "detached" });
  await witnesses(phone);
});

test("a browser that saw more tells a rolled-back service, and its clock has no say in the acknowledgement", async () => {
  const unused = await held.hold({ server: "ops", tool: "deploy" });
  await owner.approve(unused);
  const rollBack = await snapshot();
  await grow(2);
  await phone.page.clock.setSystemTime(Date.now() + 86_400_000);
  await witnesses(phone);
  await phone.page.clock.setSystemTime(Date.now());
  await rollBack();

  await alarms(phone, "The service's data went back in time");
  expect(await owner.request(unused)).toMatchObject({ state: "expired" });
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.button("Acknowledge").click();
  await phone.sees("Acknowledge the rollback");
  await phone.button("Sign with passkey").click();
  await phone.page.getByText(ALARM).waitFor({ state: "detached" });
  await witnesses(phone);
});

test("a recovery on the host is pointed out", async () => {
  const { stdout } = await runSayso(["recover"], { env: service.env });
  await signInAgain(phone, await new TestPerson(service.url).enrol(/\S+\/enrol#\S+/.exec(stdout)[0]));
  await alarms(phone, "This service has a new fingerprint");
  expect([...phone.errors, ...laptop.errors]).toEqual([]);
});
