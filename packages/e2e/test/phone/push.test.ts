import { PushSubscriber, Receiver, startService } from "@sayso/server/testing";
import { afterAll, expect, test } from "vitest";
import { TestBrowser } from "../../src/browser.ts";

const IPHONE =
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Mobile/15E148 Safari/604.1";

const receiver = await Receiver.start();
const service = await startService({}, receiver.network);
const owner = await service.enrolOwner();
const agent = await owner.createAgent("Support agent");
// No name but localhost resolves, so Chromium cannot reach its maker's push service.
const browser = await TestBrowser.launch(["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"]);
const phone = await browser.device(service.url, { permissions: ["notifications"] });
const { page } = phone;
let subscriber: PushSubscriber | undefined;

// The loopback receiver takes the place of the browser's push service. All else is the real thing.
await page.exposeFunction("pushService", (action, key) => {
  if (action === "subscribe") subscriber = new PushSubscriber(receiver, key);
  if (action === "unsubscribe") subscriber = undefined;
  return subscriber?.subscription;
});
await page.addInitScript(() => {
  const wrap = (json) => (json ? { ...json, toJSON: () => json, unsubscribe: () => pushService("unsubscribe") } : null);
  PushManager.prototype.subscribe = (options) => pushService("subscribe", options.applicationServerKey).then(wrap);
  PushManager.prototype.getSubscription = () => pushService("get").then(wrap);
});
await phone.become(owner);
const registrationId = new Promise((resolve) => {
  phone.cdp.on(
    "ServiceWorker.workerRegistrationUpdated",
    ({ registrations: [first] }) => first && resolve(first.registrationId),
  );
});
await phone.cdp.send("ServiceWorker.enable");

async function deliver(data) {
  await phone.cdp.send("ServiceWorker.deliverPushMessage", {
    origin: service.url,
    registrationId: await registrationId,
    data,
  });
}

/** The notifications on show once the work that the worker passed to `waitUntil` is done. */
async function shownAfter(data) {
  const [worker] = page.context().serviceWorkers();
  await worker.evaluate(() => {
    const extend = ExtendableEvent.prototype.waitUntil;
    self.pushHandled = new Promise((resolve) => {
      ExtendableEvent.prototype.waitUntil = function (work) {
        ExtendableEvent.prototype.waitUntil = extend;
        extend.call(this, work);
        resolve(work);
      };
    });
  });
  await deliver(data);
  return worker.evaluate(async () => {
    await self.pushHandled;
    return (await registration.getNotifications()).map(({ title, body }) => `${title}: ${body}`);
  });
}

afterAll(async () => {
  await browser.close();
  await service.stop();
  await receiver.stop();
});

test("notifications are turned on from the inbox, and tested from Settings", async () => {
  await phone.open("/");
  await phone.button("Turn on").waitFor();
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.button("Turn on").click();
  await phone.sees("Notifications are on for this device.");
  await phone.open("/settings");
  await phone.sees("Nothing sent yet");
  await phone.button(/^Test /).click();
  await phone.sees("Test sent");
  expect(subscriber.messages).toMatchObject([{ title: "Sayso works here" }]);
  expect(await phone.accessibilityFindings()).toEqual([]);
});

test("a held call reaches the worker as a push, and a tap on it opens the card", async () => {
  await phone.open("/");
  const call = { server: "billing", tool: "refund", arguments: { customer: "Private Name" } };
  const id = await agent.hold(call);
  await expect.poll(() => subscriber.messages).toHaveLength(2);
  expect(await shownAfter(JSON.stringify(subscriber.messages[1]))).toEqual([
    "Support agent needs your approval: refund on billing",
  ]);

  await page
    .context()
    .serviceWorkers()[0]
    .evaluate(async () => {
      const [notification] = await registration.getNotifications();
      // Only a real tap may extend its event or take the focus.
      globalThis.steps = [];
      for (const name of ["focus", "navigate"]) {
        const real = WindowClient.prototype[name];
        WindowClient.prototype[name] = function (...values) {
          steps.push(name);
          return real.apply(this, values);
        };
      }
      dispatchEvent(
        Object.assign(new NotificationEvent("notificationclick", { notification }), {
          waitUntil: (work) => work.catch(() => {}),
        }),
      );
    });
  await page.waitForURL(`**/requests/${id}`);
  // On Android, the tap's permission to take the focus may not outlast a navigation.
  expect(await page.context().serviceWorkers()[0].evaluate("steps")).toEqual(["focus", "navigate"]);
  await phone.button("Approve").click();
  await phone.sees("Approved, unused");
  expect(await agent.decide(call)).toMatchObject({ decision: "allow" });
});

test("returning to the app clears the notifications of requests", async () => {
  expect(await shownAfter(JSON.stringify(subscriber.messages[1]))).toHaveLength(1);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect
    .poll(() => page.evaluate(async () => (await (await navigator.serviceWorker.ready).getNotifications()).length))
    .toBe(0);
});

test.each(["", "not JSON", "null", '{"v":2}'])("even the push %j shows a notification", async (data) => {
  expect(await shownAfter(data)).toEqual(["Sayso needs you: Open the inbox."]);
});

test("a subscription that ended is made anew when the app opens", async () => {
  const ended = subscriber;
  receiver.answers.set(ended.path, (response) => response.writeHead(410).end());
  await phone.open("/settings");
  await phone.button(/^Test /).click();
  await phone.sees("the address no longer exists");
  await phone.open("/settings");
  await phone.sees("Nothing sent yet");
  expect(subscriber).not.toBe(ended);
  expect((await owner.get("/v1/devices")).items).toHaveLength(1);
});

test("an admin adds a webhook, sees its secret once, tests it and removes it", async () => {
  await phone.button("Add channel").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Webhook").check();
  await dialog.getByLabel("Address").fill("pager.example/hook");
  await phone.button("Add channel", dialog).click();
  await phone.sees("must be a whole URL");
  expect(await phone.accessibilityFindings()).toEqual([]);
  await dialog.getByLabel("Address").fill(`${receiver.url}/hidden-path`);
  await phone.button("Add channel", dialog).click();
  await phone.sees(/^whsec_/);
  await phone.button("I have saved it").click();
  await phone.button("Test Webhook").click();
  await phone.sees("Sent", page.getByRole("list", { name: "Channels" }));
  expect(receiver.at("/hidden-path")).toHaveLength(1);
  expect(await page.content()).not.toMatch(/whsec_|hidden-path/);
  await phone.button("Remove Webhook").click();
  await phone.button("Remove channel").click();
  await expect.poll(async () => (await owner.get("/v1/channels")).items).toEqual([]);
});

test("an iPhone in Safari is led to the Home Screen", async () => {
  const iphone = await browser.device(service.url, { userAgent: IPHONE });
  await iphone.page.addInitScript(() => delete window.PushManager);
  await iphone.become(owner);
  await iphone.open("/");
  await iphone.page.getByRole("link", { name: "Show me how" }).click();
  await iphone.sees("Add to Home Screen");
  expect(await iphone.accessibilityFindings()).toEqual([]);
});

test("signing out turns this browser's notifications off", async () => {
  await phone.button(/^Account/).click();
  await phone.button("Sign out").click();
  await phone.sees("Sign in with a passkey");
  await owner.signIn();
  expect((await owner.get("/v1/devices")).items).toEqual([]);
  expect(subscriber).toBeUndefined();
  expect(phone.errors).toEqual([]);
});
