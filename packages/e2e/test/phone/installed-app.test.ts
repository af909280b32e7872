import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startService } from "@sayso/server/testing";
import { scratchFolder } from "@sayso/testkit";
import { PNG } from "pngjs";
import { afterAll, expect, test } from "vitest";
import { TestBrowser } from "../../src/browser.ts";

const service = await startService();
const webFolder = scratchFolder();
cpSync(service.webFolder, webFolder, { recursive: true, filter: (file) => !/\.(br|gz)$/.test(file) });
service.webFolder = webFolder;
await service.restart();
const owner = await service.enrolOwner();
const agent = await owner.createAgent("Support agent");
const requestId = await agent.hold({ server: "billing", tool: "refund", arguments: {} });
const browser = await TestBrowser.launch();
const phone = await browser.device(service.url);
const { page } = phone;
await phone.become(owner);
await phone.open("/");
await page.waitForFunction(() => navigator.serviceWorker.controller);

/** As in a real upgrade, every script gets a new name and the old ones are gone. */
function deployNewBuild() {
  const rename = (text) => text.replace(/(-[\w-]{8}(?:\.next)*)\.js\b/g, "$1.next.js");
  const scripts = readdirSync(join(webFolder, "assets")).filter((name) => name.endsWith(".js"));
  for (const file of ["index.html", ...scripts.map((name) => join("assets", name))]) {
    const text = readFileSync(join(webFolder, file), "utf8");
    rmSync(join(webFolder, file));
    writeFileSync(join(webFolder, rename(file)), rename(text));
  }
}

afterAll(async () => {
  await browser.close();
  await service.stop();
});

test("Chromium reads the manifest without fault, and each icon has its stated size", async () => {
  const { errors, data } = await phone.cdp.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const manifest = JSON.parse(data);
  expect(manifest).toMatchObject({ name: "Sayso", start_url: "/", display: "standalone" });
  for (const { src, sizes } of [...manifest.icons, { src: "/apple-touch-icon.png", sizes: "180x180" }]) {
    const { width, height } = PNG.sync.read(Buffer.from(await (await fetch(service.url + src)).arrayBuffer()));
    expect(`${width}x${height}`).toBe(sizes);
  }
});

test("after an upgrade, a page that stayed open and a link to a request both still work", async () => {
  deployNewBuild();
  await page.getByRole("link", { name: "Settings" }).click();
  await phone.sees("Fingerprint");
  deployNewBuild();
  await phone.open(`/requests/${requestId}`);
  await phone.button("Approve").waitFor();
  expect(await page.content()).toContain(".next.next.js");
});

test("the worker keeps nothing but the offline page", async () => {
  const kept = await page.evaluate(async () => {
    const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return requests.flat().map(({ url }) => new URL(url).pathname);
  });
  expect(kept.sort()).toEqual(["/favicon.svg", "/offline.css", "/offline.html", "/offline.js"]);
});

test("while the service is down a link says so, and it leads to its card once the service is back", async () => {
  await service.stop();
  await phone.open(`/requests/${requestId}`);
  await phone.sees("held calls stay held");
  expect(await phone.accessibilityFindings()).toEqual([]);
  await service.start();
  await phone.button("Approve").waitFor();
});
