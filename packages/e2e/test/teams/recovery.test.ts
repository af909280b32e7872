import { runSayso, ServiceProcess, TestAgent } from "@sayso/testkit";
import { afterAll, expect, test } from "vitest";
import { TestBrowser } from "../../src/browser.ts";

const CALL = { server: "ci", tool: "deploy", arguments: {} };

const service = await ServiceProcess.launch();
const browser = await TestBrowser.launch();

afterAll(async () => {
  await browser.close();
  await service.stop();
});

test("a locked-out owner gets back in with `sayso recover`, and the lost phone is signed out", async () => {
  const lost = await browser.device(service.url);
  const owner = await lost.enrolOwner(service);
  const agent = await owner.createAgent("Deploy bot");
  const { fingerprint } = await owner.get("/v1/trust");
  await lost.open("/");

  const { stdout } = await runSayso(["recover"], { env: service.env });
  const link = /\S+\/enrol#\S+/.exec(stdout)[0];
  const phone = await browser.device(service.url);
  await phone.open(link);
  await phone.sees("This starts a new root of trust");
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.enrol(link, "Ada");
  await phone.sees("Deploy bot");
  expect(await phone.accessibilityFindings()).toEqual([]);

  await lost.sees("Sign in with a passkey");
  await expect(agent.decide(CALL)).rejects.toMatchObject({ status: 401 });
  expect((await owner.get("/v1/trust")).fingerprint).not.toBe(fingerprint);

  await phone.page.getByRole("link", { name: /Deploy bot/ }).click();
  await phone.sees("This agent needs a new key");
  await phone.button("Replace key").click();
  await phone.button("Replace key", phone.page.getByRole("dialog")).click();
  const key = await phone.page.getByRole("figure", { name: "Agent key" }).locator("pre").innerText();
  const renewed = new TestAgent(service.url, agent.id, key);
  await phone.open(`/requests/${await renewed.hold(CALL)}`);
  await phone.button("Approve").click();
  await phone.sees("Approved, unused");
  expect(await renewed.decide(CALL)).toMatchObject({ decision: "allow" });
  expect(phone.errors).toEqual([]);
});
