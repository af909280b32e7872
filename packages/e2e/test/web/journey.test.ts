import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { runSayso, SAYSO_MCP, ServiceProcess, scratchEnvironment, scratchFolder } from "@sayso/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { type Device, TestBrowser } from "../../src/browser.ts";

const FILES_SERVER = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-filesystem/dist/index.js");

const HOME = scratchFolder();

let service: ServiceProcess;
let browser: TestBrowser;
let desktop: Device;

beforeAll(async () => {
  [service, browser] = await Promise.all([ServiceProcess.launch(), TestBrowser.launch()]);
  desktop = await browser.device(service.url, { screen: "desktop" });
});
afterAll(() => Promise.all([browser?.close(), service?.stop()]));

async function step(button, text) {
  await desktop.button(button).click();
  await desktop.sees(text);
}

async function chooseTemplate(agentName, template) {
  await desktop.page.getByLabel("Agent name").fill(agentName);
  await step("Create agent", "What may it do on its own?");
  await desktop.page.getByRole("radio", { name: template }).check();
}

/** Starts the pasted configuration, with this checkout's proxy and server in place of installed ones. */
async function connect({ args, env }, folder, holdSeconds) {
  const client = new Client({ name: "journey", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [SAYSO_MCP, ...args.slice(0, args.indexOf("npx")), process.execPath, FILES_SERVER, folder],
      env: scratchEnvironment({ ...env, HOME, SAYSO_HOLD_MAX_S: String(holdSeconds) }),
      stderr: "ignore",
    }),
  );
  onTestFinished(() => client.close());
  return async (name, toolArguments) => {
    const { isError = false, content } = await client.callTool({ name, arguments: toolArguments });
    return { isError, text: content[0].text };
  };
}

test("from the setup link to a real server's reads and writes, allowed, denied and approved", async () => {
  const { page } = desktop;
  const folder = scratchFolder();
  const file = (name) => join(folder, name);
  writeFileSync(file("notes.txt"), "hello");
  const findings = [];
  const check = async () => findings.push(...(await desktop.accessibilityFindings()));

  await desktop.open(service.setupLink);
  await check();
  await desktop.enrol(service.setupLink, "Owner");
  await desktop.sees("Your first agent");
  await chooseTemplate("Filer", /^Read-only/);
  await check();
  await step("Review mandate", "Runs without asking");
  await check();
  await step("Sign mandate", "It is shown only this once.");
  await check();
  await page.getByRole("radio", { name: "MCP" }).check();
  const pasted = await page.getByRole("figure", { name: "MCP client configuration" }).locator("pre").textContent();
  const configuration = JSON.parse(pasted).mcpServers.files;
  await step("Continue", "Try an approval");
  await step("Make a trial call", "The agent is waiting now");
  await step("Approve", "Approved, and it ran once");
  await check();
  expect(findings).toEqual([]);
  await desktop.button("Go to the inbox").click();

  const [patient, hasty] = await Promise.all([connect(configuration, folder, 50), connect(configuration, folder, 1)]);
  expect(await patient("read_text_file", { path: file("notes.txt") })).toEqual({ isError: false, text: "hello" });
  expect(await patient("write_file", { path: file(".env"), content: "x" })).toMatchObject({
    isError: true,
    text: expect.stringMatching(/^Action NOT executed: /),
  });

  const refused = patient("write_file", { path: file("refused.txt"), content: "no" });
  await desktop.button("Deny").click();
  await page.getByLabel("Note to the agent").fill("Not that file.");
  await desktop.button("Deny", page.getByRole("dialog")).click();
  expect(await refused).toMatchObject({ isError: true, text: expect.stringContaining("Not that file.") });
  expect([".env", "refused.txt"].filter((name) => existsSync(file(name)))).toEqual([]);

  const held = patient("write_file", { path: file("during.txt"), content: "approved in time" });
  await desktop.button("Approve", page.getByRole("article").filter({ hasText: "during.txt" })).click();
  expect((await held).isError).toBe(false);
  expect(readFileSync(file("during.txt"), "utf8")).toBe("approved in time");

  const late = { path: file("after.txt"), content: "approved later" };
  const { text } = await hasty("write_file", late);
  expect(text).toMatch(/^Action NOT executed: waiting for the owner's approval\./);
  await desktop.open(/http:\S+\/requests\/req_[0-9a-f]+/.exec(text)[0]);
  await desktop.sees("Nobody is waiting");
  await step("Approve", "Nothing has run yet.");
  expect(existsSync(late.path)).toBe(false);
  expect((await patient("write_file", late)).isError).toBe(false);
  expect(readFileSync(late.path, "utf8")).toBe("approved later");
  await desktop.sees("Its client reports that the call succeeded.");
  expect((await hasty("write_file", late)).text).toMatch(/waiting for the owner's approval/);
  expect(desktop.errors).toEqual([]);
});

test("the trial says why it was not held under a mandate that allows everything, and a reload forgets the key", async () => {
  await desktop.open("/start");
  await chooseTemplate("Watched", /^Files server/);
  await desktop.page.getByLabel("Folder", { exact: true }).fill("data");
  await step("Review mandate", "must be a full path");
  await desktop.page.getByRole("radio", { name: /^Observe only/ }).check();
  await step("Review mandate", "Runs without asking");
  await step("Sign mandate", "Connect the agent");
  await step("Continue", "Try an approval");
  await step("Make a trial call", "It was not held, because the mandate allows it");
  await desktop.page.reload();
  await desktop.sees("YOUR_AGENT_KEY");
});

test("the folder of the files template is in the configuration to paste", async () => {
  await desktop.open("/start");
  await chooseTemplate("Librarian", /^Files server/);
  await desktop.page.getByLabel("Folder", { exact: true }).fill(" /srv/books ");
  await step("Review mandate", "Runs without asking");
  await step("Sign mandate", '"/srv/books"');
});

test("the coding template reads as descriptions that open, leads to sayso run, and allows its tests when tried", async () => {
  const { page } = desktop;
  await desktop.open("/start");
  await chooseTemplate("Coder", /^Coding agent/);
  await step("Review mandate", "Runs without asking");
  expect(await page.getByText("The agent asks to go beyond its own sandbox").count()).toBe(1);
  const edits = page.getByRole("listitem").filter({ hasText: "Edits files in the project" });
  expect(await edits.innerText()).not.toContain("Allow writing files");
  await edits.locator("summary").click();
  expect(await edits.innerText()).toContain("Allow writing files");
  expect(await desktop.accessibilityFindings()).toEqual([]);
  await step("Sign mandate", "sayso run -- claude");

  await desktop.open(`/agents/${new URL(page.url()).searchParams.get("agentId")}/mandate`);
  await page.getByRole("radio", { name: "Shell command" }).check();
  await page.getByLabel("Command", { exact: true }).fill("npm test");
  await desktop.sees("Would run");
  expect(await desktop.accessibilityFindings()).toEqual([]);
  await page.getByLabel("Find a rule").fill("Edits files");
  await desktop.sees(/Allow writing files/);
});

test("a recovery link leads to the agents, which need new keys", async () => {
  const { stdout } = await runSayso(["recover"], { env: service.env });
  const device = await browser.device(service.url);
  await device.open(/\S+\/enrol#\S+/.exec(stdout)[0]);
  await device.sees("This starts a new root of trust");
  await device.enrol(device.page.url(), "Owner");
  await device.sees("Needs a new key");
  await desktop.button("Sign in with a passkey").waitFor();
});
