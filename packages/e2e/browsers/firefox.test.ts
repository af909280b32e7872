import { execFileSync } from "node:child_process";
import { Receiver, TestService } from "@sayso/server/testing";
import { freePort, scratchFolder, type TestAgent, TestPerson } from "@sayso/testkit";
import { Command } from "selenium-webdriver/lib/command.js";
import { VirtualAuthenticatorOptions } from "selenium-webdriver/lib/virtual_authenticator.js";
import { afterAll, expect, test } from "vitest";
import { startReverseProxy } from "../src/reverse-proxy.ts";
import { DrivenBrowser } from "./driven-browser.ts";
import { startPushService } from "./push-service.ts";
import { testScreens } from "./screens.ts";

const NAME = "sayso.test";

const receiver = await Receiver.start();
const pushService = await startPushService(receiver);
const port = await freePort();
const proxy = await startReverseProxy(NAME, `http://localhost:${port}`);
const service = new TestService(port, { SAYSO_PUBLIC_URL: proxy.url }, receiver.network);
await service.start();

const profile = scratchFolder();
execFileSync("certutil", ["-N", "--empty-password", "-d", profile]);
execFileSync("certutil", ["-A", "-a", "-n", "test", "-t", "C,,", "-d", profile], { input: proxy.authority });
const browser = await DrivenBrowser.launch(proxy.url, ["geckodriver", "--allow-system-access"], {
  "moz:firefoxOptions": {
    args: ["-profile", profile],
    prefs: {
      "network.dns.localDomains": NAME,
      "network.manage-offline-status": false,
      "security.webauth.webauthn_enable_softtoken": true,
      "security.webauth.webauthn_enable_usbtoken": false,
      "dom.push.connection.enabled": true,
      "dom.push.serverURL": pushService.url,
      "dom.push.testing.allowInsecureServerURL": true,
      "permissions.default.desktop-notification": 1,
      // Firefox draws notifications itself, and keeps them up, so that the test can read and tap one.
      "alerts.useSystemBackend": false,
      "ui.prefersReducedMotion": 1,
    },
  },
});
const { driver } = browser;
driver.getExecutor().defineCommand("setContext", "POST", "/session/:sessionId/moz/context");

afterAll(async () => {
  await browser.close();
  proxy.stop();
  pushService.stop();
  await Promise.all([service.stop(), receiver.stop()]);
});

/** Runs a script over the notifications on the screen, which belong to Firefox and not to the page. */
async function withNotifications(script: string) {
  const setContext = (context) => driver.execute(new Command("setContext").setParameter("context", context));
  await setContext("chrome");
  return driver
    .executeScript(`const shown = [...Services.wm.getEnumerator("alert:alert")].map((it) => it.document); ${script}`)
    .finally(() => setContext("content"));
}

const owner = new TestPerson(service.url, undefined, proxy.url);
let agent: TestAgent;

test("the owner makes a passkey under an HTTPS name", async () => {
  const authenticator = new VirtualAuthenticatorOptions();
  authenticator.setTransport("internal");
  authenticator.setHasResidentKey(true);
  authenticator.setHasUserVerification(true);
  authenticator.setIsUserVerified(true);
  await driver.addVirtualAuthenticator(authenticator);
  await browser.open(service.server.setupLink);
  await (await browser.find("input")).sendKeys("Owner");
  await browser.press("Create passkey");
  await browser.sees("Your first agent");
  const [cookie] = await driver.manage().getCookies();
  expect(cookie).toMatchObject({ secure: true, httpOnly: true });
  owner.cookie = `${cookie.name}=${cookie.value}`;
  agent = await owner.createAgent("Support agent");
});

testScreens(() => ({ browser, agent, owner }));

test("a held call arrives as a push, a tap opens its card, and a passkey approves it", async () => {
  await browser.open("/settings");
  await browser.press("Turn on for this device");
  await browser.sees("Nothing sent yet");
  await browser.open("/");
  const call = { server: "ci", tool: "deploy", arguments: { to: "production" } };
  const id = await agent.hold(call);
  await expect
    .poll(() => withNotifications("return shown.map((it) => it.documentElement.outerHTML).join()"), { interval: 250 })
    .toMatch(/Support agent needs your approval.*deploy on ci/s);

  await withNotifications('shown[0].getElementById("alertBox").click()');
  await expect.poll(() => driver.getCurrentUrl(), { interval: 250 }).toBe(`${proxy.url}/requests/${id}`);
  await browser.press("Approve");
  await browser.sees("Approved, unused");
  expect(await agent.decide(call)).toMatchObject({ decision: "allow" });
});

test("the service worker shows its offline page while the service is down", async () => {
  await service.stop();
  await browser.open("/");
  await browser.sees("Sayso cannot be reached");
});
