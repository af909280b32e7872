import { ServiceProcess } from "@sayso/testkit";
import readQrCode from "jsqr";
import { PNG } from "pngjs";
import { afterAll, expect, test } from "vitest";
import { TestBrowser } from "../../src/browser.ts";
import { startReverseProxy } from "../../src/reverse-proxy.ts";

const READ = { server: "files", tool: "read_file", arguments: {} };
const WRITE = { server: "files", tool: "write_file", arguments: {} };

const service = await ServiceProcess.launch();
const proxy = await startReverseProxy("sayso.test", service.url);
// The proxy's certificate is self-signed.
const browser = await TestBrowser.launch(["--ignore-certificate-errors"]);
const laptop = await browser.device(service.url, { screen: "desktop" });
const phone = await browser.device(proxy.url);
const owner = await laptop.enrolOwner(service);
const agent = await owner.createAgent("Nightly job", {
  name: "Reads",
  rules: [{ id: "read", effect: "allow", tool: "read_file" }],
});
const { fingerprint } = await owner.get("/v1/trust");

async function scanQrCode() {
  const { data, width, height } = PNG.sync.read(await laptop.page.getByRole("img", { name: /QR code/ }).screenshot());
  return readQrCode(new Uint8ClampedArray(data), width, height).data;
}

const codeOn = (device) => device.page.locator(".confirmation-code").innerText();

afterAll(async () => {
  await browser.close();
  proxy.stop();
  await service.stop();
});

test("on localhost, the only passkey is protected and the way to a phone is explained", async () => {
  await laptop.open("/");
  await laptop.sees("You have only one passkey");
  await laptop.page.getByRole("link", { name: "Add another" }).click();
  await laptop.sees("this one cannot be removed");
  expect(await laptop.button(/^Remove the passkey/).count()).toBe(0);
  await laptop.sees(fingerprint);
  await laptop.button("Add a phone").click();
  await laptop.sees("A phone cannot reach localhost");
  expect(await laptop.accessibilityFindings()).toEqual([]);
});

test("a passkey whose code differs is refused, and never works", async () => {
  const stranger = await browser.device(service.url);
  await stranger.enrol(await laptop.page.getByRole("figure", { name: "One-time link" }).locator("pre").innerText());
  await laptop.button("It differs").click();
  await stranger.button("Sign in with a passkey").click();
  await stranger.page.getByRole("alert").waitFor();
  expect((await owner.get("/v1/session")).person.passkeys).toHaveLength(1);
});

test("with an HTTPS name set, the phone scans the code and is endorsed from localhost", async () => {
  service.env.SAYSO_PUBLIC_URL = proxy.url;
  await service.restart();
  await laptop.open("/settings");
  await laptop.button("Add a phone").click();
  const link = await scanQrCode();
  expect(link.startsWith(`${proxy.url}/enrol#`)).toBe(true);
  expect(await laptop.accessibilityFindings()).toEqual([]);

  await phone.enrol(link);
  expect(await codeOn(laptop)).toBe(await codeOn(phone));
  expect(await phone.page.evaluate(async () => (await fetch("/v1/requests")).status)).toBe(401);
  expect(await laptop.accessibilityFindings()).toEqual([]);
  await laptop.button("The code matches").click();
  await phone.sees("Nothing is waiting");
  await laptop.sees("sayso.test");
  expect(await laptop.page.getByText("You have only one passkey").count()).toBe(0);
});

test("the agent keeps its key and mandate, and the phone approves its call", async () => {
  expect((await owner.get("/v1/trust")).fingerprint).toBe(fingerprint);
  expect(await agent.decide(READ)).toMatchObject({ decision: "allow" });
  expect((await agent.decide(WRITE)).request.url).toContain(proxy.url);
  const waiting = agent.decide(WRITE, { waitSeconds: 25 });
  await phone.sees("The agent is waiting now");
  await phone.button("Approve").click();
  expect(await waiting).toMatchObject({ decision: "allow" });
});

test("a lost phone is removed from the laptop, and is signed out at once", async () => {
  await laptop.page.getByRole("listitem").filter({ hasText: "sayso.test" }).getByRole("button").click();
  await laptop.button("Remove passkey").click();
  await phone.sees("Sign in with a passkey");
  await laptop.sees("You have only one passkey");
  expect([...laptop.errors, ...phone.errors]).toEqual([]);
});

test("when the proxy has no service behind it, the phone shows the offline page", async () => {
  await expect.poll(() => phone.page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);
  await service.stop();
  await phone.open("/");
  await phone.sees("held calls stay held");
});
