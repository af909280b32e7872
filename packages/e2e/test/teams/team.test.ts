import { ServiceProcess } from "@sayso/testkit";
import { afterAll, expect, test } from "vitest";
import { TestBrowser } from "../../src/browser.ts";

const deploy = (version) => ({ server: "ci", tool: "deploy", arguments: { version } });

const service = await ServiceProcess.launch();
const browser = await TestBrowser.launch();
const admin = await browser.device(service.url);
const colleague = await browser.device(service.url);
const owner = await admin.enrolOwner(service, "Ada");
const agent = await owner.createAgent("Deploy bot", {
  name: "Deploys",
  rules: [{ id: "deploys", effect: "hold", tool: "deploy", approvals: 2 }],
});
const otherAgent = await owner.createAgent("Billing bot");
const dialog = admin.page.getByRole("dialog");

afterAll(async () => {
  await browser.close();
  await service.stop();
});

test("an admin invites an approver, and confirms the passkey after comparing codes", async () => {
  await admin.open("/people");
  await admin.button("Invite").click();
  await dialog.getByLabel("Name").fill("Ben");
  await dialog.getByLabel("Deploy bot").check();
  expect(await admin.accessibilityFindings()).toEqual([]);
  await admin.button("Make the link").click();
  const link = await dialog.locator("pre").innerText();
  await admin.button("I have copied it").click();

  await colleague.enrol(link);
  await admin.button("Confirm Ben").click();
  await admin.sees(await colleague.page.locator(".confirmation-code").innerText());
  await admin.sees("Approver for Deploy bot", dialog);
  expect(await admin.accessibilityFindings()).toEqual([]);
  await admin.button("The code matches").click();
  await colleague.sees("Nothing is waiting");
  await admin.button("Manage Ben").waitFor();
  expect(await admin.accessibilityFindings()).toEqual([]);

  await colleague.open(link);
  await colleague.sees("This link no longer works");
});

test("the only admin cannot be demoted or removed", async () => {
  await admin.button("Manage Ada").click();
  await admin.sees("The only admin");
  expect(await dialog.getByRole("button").count()).toBe(1);
  await admin.button("Close").click();
});

test("approvals: 2 needs two people on two authenticators", async () => {
  await otherAgent.hold({ server: "billing", tool: "refund", arguments: {} });
  const id = await agent.hold(deploy(1));
  await admin.open(`/requests/${id}`);
  await admin.button("Approve").click();
  await admin.button("You approved").waitFor();
  expect(await agent.decide(deploy(1))).toMatchObject({ decision: "pending" });

  await colleague.open("/");
  await colleague.sees("1 of 2 approvals");
  expect(await colleague.page.getByText("Billing bot").count()).toBe(0);
  expect(await colleague.accessibilityFindings()).toEqual([]);
  await colleague.button("Approve").click();
  await admin.sees("Signed by Ada, Ben");
  expect(await agent.decide(deploy(1))).toMatchObject({ decision: "allow" });
});

test("one denial ends a request that another has approved", async () => {
  const id = await agent.hold(deploy(2));
  await admin.open(`/requests/${id}`);
  await admin.button("Approve").click();
  await admin.button("You approved").waitFor();
  await colleague.open(`/requests/${id}`);
  await colleague.button("Deny").click();
  await colleague.page.getByLabel(/Note/).fill("Not on a Friday");
  await colleague.button("Deny", colleague.page.getByRole("dialog")).click();
  await admin.sees("Ben denied it");
  expect(await agent.decide(deploy(2))).toMatchObject({
    decision: "deny",
    reason: expect.stringContaining("Not on a Friday"),
  });
});

test("a role changes only with a passkey, and an auditor reads everything and changes nothing", async () => {
  await colleague.open("/");
  await admin.open("/people");
  await admin.button("Manage Ben").click();
  await dialog.getByLabel(/^Auditor/).check();
  expect(await admin.accessibilityFindings()).toEqual([]);
  const before = await admin.passkeys();
  await admin.button("Sign the change").click();
  await admin.sees("Auditor · 1 passkey");
  expect((await admin.passkeys()).signatures).toBe(before.signatures + 1);

  await colleague.sees("Billing bot");
  await colleague.sees("You can read this request, but not answer it");
  const changes = colleague.button(/^(Approve|Deny|Freeze|Invite|Manage|Add channel|Turn on|Sign the)/);
  for (const [path, text] of [
    ["/", "Billing bot"],
    ["/people", "Ada"],
    ["/settings", "Fingerprint"],
  ]) {
    await colleague.open(path);
    await colleague.sees(text);
    expect(await changes.count()).toBe(0);
    expect(await colleague.accessibilityFindings()).toEqual([]);
  }
});

test("removing a person signs their open page out at once, and their passkey opens nothing", async () => {
  await admin.button("Manage Ben").click();
  await admin.button("Remove").click();
  await admin.sees("Remove Ben?");
  await admin.button("Remove").click();
  await colleague.button("Sign in with a passkey").click();
  await colleague.page.getByRole("alert").waitFor();
  await admin.button("Manage Ben").waitFor({ state: "detached" });
  expect([...admin.errors, ...colleague.errors]).toEqual([]);
});
