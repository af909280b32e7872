import { confirmationCode } from "@sayso/protocol";
import { ServiceProcess, type TestPerson } from "@sayso/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { TestBrowser } from "../../src/browser.ts";

let service: ServiceProcess;
let browser: TestBrowser;
let owner: TestPerson;

beforeAll(async () => {
  [service, browser] = await Promise.all([ServiceProcess.launch(), TestBrowser.launch()]);
});
afterAll(() => Promise.all([browser?.close(), service?.stop()]));

test("an IP address, plain HTTP and a wrong origin are each explained before any passkey prompt", async () => {
  const device = await browser.device(service.url);
  for (const [host, explanation] of [
    ["127.0.0.1", "Passkeys need a name, not an IP address"],
    ["sayso.test", "Passkeys need HTTPS"],
    ["other.localhost", "Sayso expects another address"],
  ]) {
    await device.open(service.setupLink.replace("localhost", host));
    expect(await device.page.locator("h1").textContent()).toBe(explanation);
    expect(await device.page.getByRole("definition").allTextContents()).toEqual([
      service.url.replace("localhost", host),
      service.url,
    ]);
    expect(await device.button("Create passkey").count()).toBe(0);
  }
  expect(await device.accessibilityFindings()).toEqual([]);

  await device.page.getByRole("link", { name: /^Continue at/ }).tap();
  await device.sees("A phone will need a permanent HTTPS name");
  expect((await device.passkeys()).count).toBe(0);
  await device.open("/");
  await device.sees("Nobody has set it up yet.");

  owner = await device.enrolOwner(service);
  await device.open(service.setupLink);
  await device.sees("This link no longer works");
});

test.each([
  [{ kind: "device" }, "Owner"],
  [{ kind: "invitation", name: "Guest", grant: { role: "auditor", agentIds: [] } }, "Guest"],
])("a $kind link waits for its endorsement and shows the code to compare", async (input, name) => {
  const link = await owner.post("/v1/links", input);
  const device = await browser.device(service.url);
  await device.open(link.url);
  await device.refusePrompts(true);
  await device.button("Create passkey").tap();
  await device.sees("The link still works");
  await device.refusePrompts(false);
  await device.button("Create passkey").tap();
  await device.sees("Waiting for confirmation");

  await device.page.reload();
  const { candidate } = (await owner.get("/v1/links")).items.find(({ id }) => id === link.id);
  await device.sees(confirmationCode(candidate.passkey));
  expect(await device.accessibilityFindings()).toEqual([]);
  await owner.sign({ type: "passkey", linkId: link.id });
  await device.button(`Account: ${name}`).waitFor();
  expect(device.errors).toEqual([]);
});
