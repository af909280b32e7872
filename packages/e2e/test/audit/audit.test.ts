import { readFileSync } from "node:fs";
import { randomToken } from "@sayso/protocol";
import { runSayso, ServiceProcess } from "@sayso/testkit";
import { afterAll, afterEach, expect, test } from "vitest";
import { TestBrowser } from "../../src/browser.ts";

const service = await ServiceProcess.launch();
const browser = await TestBrowser.launch();
afterAll(() => Promise.all([browser.close(), service.stop()]));

const phone = await browser.device(service.url);
const { page } = phone;
afterEach(() => expect(phone.errors).toEqual([]));

const owner = await phone.enrolOwner(service);
const { fingerprint } = await owner.get("/v1/trust");
const agent = await owner.createAgent("support-bot", {
  name: "Support",
  rules: [
    { id: "read", effect: "allow", tool: "read_file" },
    { id: "drop", effect: "deny", tool: "drop_table" },
  ],
});
const other = await owner.createAgent("release-bot");
const call = (tool, values) => ({ server: "files", tool, arguments: values });
const write = call("write_file", { path: "/srv/notes.txt", content: "Refund approved" });

await agent.decide(call("read_file", { path: "/srv/<img src=x>\u202Etxt.exe" }));
await agent.decide(call("drop_table", { table: "orders" }));
await other.hold(call("deploy", { to: "production" }));
const requestId = await agent.hold(write);
await owner.approve(requestId);
const nonce = randomToken();
await agent.decide(write, { nonce });
await agent.send("POST", "/v1/outcomes", { outcomes: [{ nonce, outcome: "ok" }] });
const { decisionIndex } = await owner.request(requestId);

const rows = () => page.getByRole("list", { name: "Calls" }).locator(".list-title").allTextContents();

async function download(name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return file.path();
}

test("activity is live, and its filters are in the address", async () => {
  await phone.open(`/audit?agentId=${other.id}`);
  await expect.poll(rows).toEqual(["files · deploy"]);
  await other.hold(call("rollback", {}));
  await expect.poll(rows).toEqual(["files · rollback", "files · deploy"]);
  await phone.button("Remove the filter Agent: release-bot").click();
  await expect.poll(rows).toHaveLength(6);
  await phone.button("Filters").click();
  expect(await phone.accessibilityFindings()).toEqual([]);

  await page.getByRole("radio", { name: "Denied" }).check();
  await expect.poll(rows).toEqual(["files · drop_table"]);
  await page.getByRole("radio", { name: "All", exact: true }).check();
  await page.getByLabel("Answered by").selectOption({ label: "Owner" });
  await expect.poll(rows).toEqual(["files · write_file", "files · write_file"]);
  await page.getByLabel("From", { exact: true }).fill("2999-01-01");
  await phone.button("Clear the filters").click();
  await page.getByRole("searchbox", { name: "Search" }).fill("<IMG");
  await expect.poll(rows).toEqual(["files · read_file"]);
  expect(new URL(page.url()).search).toBe("?q=%3CIMG");
  await phone.sees("U+202E");

  await phone.button("Download").click();
  expect(await phone.accessibilityFindings()).toEqual([]);
  expect(
    readFileSync(await download("Download CSV"), "utf8")
      .trim()
      .split("\r\n"),
  ).toHaveLength(2);
  expect((await runSayso(["verify", await download("Download the export"), "--fingerprint", fingerprint])).code).toBe(
    0,
  );
  await phone.button("Close").click();
  await page.getByRole("link", { name: "Changes" }).click();
  await phone.sees("Signed version 1 of the mandate for support-bot");
});

test("a decision's page tells its story and verifies it in the browser", async () => {
  await phone.open(`/audit/${decisionIndex}`);
  await phone.sees("Verified in this browser");
  await phone.sees("Refund approved");
  expect(await page.locator(".story-title").allTextContents()).toEqual([
    "Owner signed version 1 of the mandate",
    "The call was held for 1 approval",
    "Owner approved the call with a passkey",
    "The agent used the approval",
    "The call succeeded",
  ]);
  expect(await phone.accessibilityFindings()).toEqual([]);
  const { stdout } = await runSayso(["verify", await download("Download evidence"), "--fingerprint", fingerprint]);
  expect(stdout).toContain("Owner approved files/write_file for support-bot with a passkey.");
});

test("a decision's page shows nothing of a call that the service has changed", async () => {
  const { text } = await owner.send("GET", `/v1/audit/decisions/${decisionIndex}/evidence`);
  const body = text.replaceAll("Refund approved", "Something else");
  await page.route("**/evidence", (route) => route.fulfill({ body, contentType: "application/json" }), { times: 1 });
  await phone.open(`/audit/${decisionIndex}`);
  await phone.sees("call_mismatch");
  expect(await page.getByText(/Something else|Verified in this browser/).count()).toBe(0);
});

test("the public page verifies a file with no sign-in and no upload", async () => {
  const visitor = await browser.device(service.url, { screen: "desktop" });
  const text = await owner.get("/v1/log/export");
  const choose = (content) =>
    visitor.page
      .locator("input[type=file]")
      .setInputFiles({ name: "log.jsonl", mimeType: "text/plain", buffer: Buffer.from(content) });
  await visitor.open("/verify");
  await expect.poll(() => visitor.page.getByLabel("Fingerprint").inputValue()).toBe(fingerprint);
  await visitor.page.context().setOffline(true);

  await choose(text);
  await visitor.sees("Owner approved files/write_file for support-bot with a passkey.");
  expect(await visitor.accessibilityFindings()).toEqual([]);
  await visitor.page.getByLabel("Fingerprint").fill("0".repeat(64));
  await visitor.sees("fingerprint_mismatch");
  await choose(text.replace("orders", "others"));
  await visitor.sees(/Entry \d+, on line \d+: The call is not the one/);
  expect(visitor.errors).toEqual([]);
  await visitor.page.context().close();
});

test("an admin erases a call and sets retention, and the proof still holds", async () => {
  await phone.open(`/audit/${decisionIndex}`);
  await phone.button("Erase").click();
  await phone.button("Erase for good").click();
  await phone.sees("2 verdicts could not be replayed: the arguments were erased.");
  await phone.sees("Verified in this browser");
  expect(await page.getByText("Refund approved").count()).toBe(0);

  await phone.open("/settings");
  await page.getByLabel("Keep arguments").selectOption({ label: "For 30 days" });
  await phone.button("Erase older arguments").click();
  await phone.sees("Retention saved");
  expect(await owner.get("/v1/retention")).toEqual({ keepDays: 30 });
});
