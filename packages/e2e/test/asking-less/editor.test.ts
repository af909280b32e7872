import { canonicalJson, parseJson } from "@sayso/protocol";
import { expect, test } from "vitest";
import { Device } from "../../src/device.ts";
import { useStage } from "../../src/stage.ts";

const stage = useStage();
const READ = { id: "read", effect: "allow", tool: "read" };
const newest = async (agent) => (await stage.owner.get(`/v1/agents/${agent.id}/mandates`)).items[0];
const field = (label, within = stage.phone.page.getByRole("dialog")) => within.getByLabel(label, { exact: true });

async function edit(name, mandate = { name, rules: [READ] }) {
  const agent = await stage.owner.createAgent(name, mandate);
  await stage.phone.open(`/agents/${agent.id}/mandate`);
  return agent;
}

async function addRule(device, tool) {
  await device.button("Add rule").click();
  await field("Tools", device.page).fill(tool);
  await device.button("Save rule").click();
}

async function sign(device = stage.phone) {
  await device.button("Sign mandate").click();
  await device.sees(/Version \d is signed/);
}

test("a rule is written in the form, survives a reload, is tried, reviewed and signed", async () => {
  const { phone } = stage;
  const { page } = phone;
  const agent = await edit("Support");
  await agent.hold({ server: "shop", tool: "refund", arguments: { amount: 20 } });
  await phone.button("Add rule").click();
  await field("Tools").fill("refund");
  await phone.button("Add a condition").click();
  await field("Test").selectOption("range");
  await field("At least").fill("0");
  await field("At most").fill("1,500");
  await page.getByLabel("Limit how much it allows").check();
  await field("Largest total").fill("9007199254740993");
  expect(await field("Of the argument").inputValue()).toBe("amount");
  await page.reload();
  await phone.button("Save rule").click();
  await phone.sees("This must be a number such as 1500");
  expect(await phone.accessibilityFindings()).toEqual([]);
  await field("At most").fill("100");
  await phone.button("Save rule").click();

  await phone.button("Edit settings").click();
  await field("A request stays open").fill("2 hours");
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.button("Save settings").click();
  await page.reload();
  await phone.sees("2 changes");
  await field("Tool", page).fill("refund");
  await field("Arguments", page).fill('{"amount": 100}');
  await phone.sees("Would run");
  await field("Arguments", page).fill('{"amount": 101}');
  await phone.sees("Would ask");
  expect(await phone.accessibilityFindings()).toEqual([]);

  await phone.button("Review and sign").click();
  await phone.sees("spared you 1 of 1 question");
  expect(await page.getByRole("list", { name: "Changes" }).locator(".badge").allInnerTexts()).toEqual([
    "Widens",
    "Narrows",
  ]);
  expect(await phone.accessibilityFindings()).toEqual([]);
  await sign();
  const limit = { per: "24h", sum: { arg: "amount", max: parseJson("9007199254740993") } };
  const rule = {
    id: "allow-refund",
    effect: "allow",
    tool: "refund",
    when: [{ arg: "amount", min: 0, max: 100 }],
    limit,
  };
  expect((await newest(agent)).mandate).toEqual({ name: "Support", requests: { openFor: "2h" }, rules: [READ, rule] });
  await phone.open(`/agents/${agent.id}/mandate`);
  expect(await phone.button("Review and sign").count()).toBe(0);
});

test("the JSON view shows errors in place, and takes a file as people save it", async () => {
  const { phone } = stage;
  const agent = await edit("Typed");
  await field("JSON", phone.page).check();
  const text = field("Mandate as JSON", phone.page);
  await text.fill('{\n// mine\n"name": "Typed",\n"rules": [\n{"id": "a", "effect": "permit", "tool": "t"},\n]}');
  await phone.sees("Line 5: rules[0].effect must be one of allow, hold, deny.");
  expect(
    await phone.page
      .locator(".cm-lintRange-error")
      .allInnerTexts()
      .then((parts) => parts.join("")),
  ).toBe('"effect": "permit"');
  expect(await phone.button("Review and sign").isDisabled()).toBe(true);
  expect(await phone.accessibilityFindings()).toEqual([]);

  await phone.page.reload();
  await phone.button(/Line 5/).click();
  await phone.page.keyboard.press("ControlOrMeta+Shift+End");
  await phone.page.keyboard.type('"Effect": "DENY", "tool": "t"},]}');
  await phone.button("Review and sign").click();
  await sign();
  expect(canonicalJson((await newest(agent)).mandate.rules)).toBe('[{"effect":"deny","id":"a","tool":"t"}]');
});

test("a template starts a first mandate, and the history brings an old version back", async () => {
  const { phone, owner } = stage;
  const agent = await edit("Files", null);
  await phone.button("Templates").click();
  await phone.page.getByLabel(/^Files server/).check();
  await field("Folder").fill("/srv/data");
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.button("Use template").click();
  await phone.button("Review and sign").click();
  await sign();
  const first = await newest(agent);
  expect(canonicalJson(first.mandate)).toContain('"/srv/data"');

  await owner.signMandate(agent.id, { name: "Nothing", rules: [] });
  await phone.open(`/agents/${agent.id}/mandate`);
  await field("History", phone.page).check();
  await phone.button("View version 1").click();
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.button("Replace my draft with this").click();
  await phone.button("Review and sign").click();
  await sign();
  expect(await newest(agent)).toMatchObject({ version: 3, mandate: first.mandate });
});

test("two admins editing one mandate get a conflict, and neither's work is lost", async () => {
  const { phone, owner, browser, service } = stage;
  const agent = await edit("Shared");
  const other = await browser.device(service.url, { serviceWorkers: "block" });
  await other.become(await owner.invite("Second admin", { role: "admin", agentIds: [] }));
  await other.open(`/agents/${agent.id}/mandate`);
  for (const [device, tool] of [
    [phone, "mine"],
    [other, "theirs"],
  ]) {
    await addRule(device, tool);
    await device.button("Review and sign").click();
  }
  await sign(other);
  await other.page.close();

  await phone.sees("Second admin signed version 2 while you were editing");
  await phone.sees("allow-theirs");
  expect(await phone.button("Review and sign").isDisabled()).toBe(true);
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.page.reload();
  await phone.button("Merge with my changes").click();
  await phone.button("Review and sign").click();
  await sign();
  expect((await newest(agent)).mandate.rules.map(({ tool }) => tool)).toEqual(["read", "mine", "theirs"]);
});

test("a form left open cannot undo what is signed meanwhile, and a change in a long list stands out", async () => {
  const { phone, owner } = stage;
  const tools = [..."abcdefghijkl"];
  const agent = await edit("Slow", { name: "Slow", rules: [{ ...READ, tool: tools }] });
  await phone.button("8 more").click();
  await phone.sees("j, k or l");
  await phone.button("Edit settings").click();
  await field("Name").fill("Renamed");
  const theirs = { name: "Slow", default: "deny", rules: [{ ...READ, tool: tools.toSpliced(9, 0, "added") }] };
  await owner.signMandate(agent.id, theirs);
  await phone.sees("while you were editing");
  await phone.button("Save settings").click();
  expect(await phone.page.locator("mark").allInnerTexts()).toEqual(["added"]);
  await phone.button("Merge with my changes").click();
  await phone.button("Review and sign").click();
  await sign();
  expect((await newest(agent)).mandate).toEqual({ ...theirs, name: "Renamed" });
});

test("a true clash needs a choice, which survives a reload, and the other fields merge", async () => {
  const { phone, owner } = stage;
  const refund = (max, more) => ({ ...READ, id: "refund", when: [{ arg: "amount", max }], ...more });
  const agent = await edit("Clash", { name: "Clash", rules: [refund(50)] });
  await phone.button("Edit rule refund").click();
  await field("At most").fill("30");
  await field("Description").fill("Small ones");
  await phone.button("Save rule").click();
  await owner.signMandate(agent.id, { name: "Clash", rules: [refund(20)] });
  await phone.sees("You both changed this rule");
  expect(await phone.button("Merge with my changes").isDisabled()).toBe(true);
  await phone.page.getByLabel(/^Keep theirs/).check();
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.page.reload();
  await phone.button("Merge with my changes").click();
  await phone.button("Review and sign").click();
  await sign();
  expect((await newest(agent)).mandate.rules).toEqual([refund(20, { description: "Small ones" })]);
});

test("two tabs write one draft, and Escape keeps a filled form", async () => {
  const { phone } = stage;
  const agent = await edit("Tabs");
  const tab = await Device.attach(await phone.page.context().newPage(), phone.url);
  await tab.open(`/agents/${agent.id}/mandate`);
  await phone.button("Add rule").click();
  await field("Tools").fill("first");
  await addRule(tab, "second");
  await tab.page.close();
  await phone.page.keyboard.press("Escape");
  await phone.sees("An unfinished rule for first");
  await phone.page.reload();
  await phone.button("Continue").click();
  await phone.button("Save rule").click();
  await phone.button("Review and sign").click();
  await sign();
  expect((await newest(agent)).mandate.rules.map(({ tool }) => tool)).toEqual(["read", "second", "first"]);
});

test("what was signed does not come back as a draft when the reply is lost", async () => {
  const { phone, owner } = stage;
  const agent = await edit("Lost");
  await addRule(phone, "once");
  await phone.button("Review and sign").click();
  await phone.button("Sign mandate").click({ trial: true });
  // The page hears nothing more until another version has undone the change.
  await phone.page.route("**/v1/**", async (route) => {
    if (route.request().method() === "POST") await route.fetch();
    await route.abort();
  });
  await phone.button("Sign mandate").click();
  await expect.poll(async () => (await newest(agent)).version).toBe(2);
  await phone.page.goto("about:blank");
  await phone.page.unrouteAll({ behavior: "ignoreErrors" });
  await owner.signMandate(agent.id, { name: "Lost", rules: [READ] });
  await phone.open(`/agents/${agent.id}/mandate`);
  await phone.sees("Version 3");
  await expect.poll(() => phone.page.getByText(/allow-once|while you were editing/).count()).toBe(0);
});

test("the review warns of a reset count and of an end that has passed, and the truth is told after", async () => {
  const { phone } = stage;
  const agent = await edit("Spent", { name: "Spent", rules: [{ ...READ, limit: { per: "24h", calls: 1 } }] });
  await agent.decide({ server: "s", tool: "read", arguments: {} });
  await phone.button("Edit rule read").click();
  await field("Rule name").fill("reading");
  await phone.button("Save rule").click();
  await phone.button("Edit settings").click();
  await field("Ends on").fill("2020-01-01T00:00");
  await phone.button("Save settings").click();
  await phone.button("Review and sign").click();
  await phone.sees("This mandate has already ended");
  await phone.sees("“read” has allowed 1 call in the last 24 hours");
  await phone.button("Sign mandate").click();
  await phone.sees("signed, but it has ended and allows nothing");
});

test("a language 1 mandate moves to language 2 only by a choice, and then takes actions and a sandbox", async () => {
  const { phone } = stage;
  const agent = await edit("Contained");
  await agent.decide({ server: "s", tool: "read", arguments: {} });
  await phone.button("Add rule").click();
  await field("Kinds of action").check();
  await field("Running a shell command").check();
  await field("The sandbox").selectOption("outside");
  await phone.button("Add a condition").click();
  await field("Test").selectOption("does");
  await field("Reads from GitHub or GitLab").check();
  await phone.sees("This rule needs language 2");
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.button("Save in language 2").click();
  await phone.button("Edit sandbox").click();
  await field("Hosts that they can reach").fill("$registries\ndocs.example.com");
  await phone.button("Save sandbox").click();
  await phone.button("Review and sign").click();
  await phone.sees("This moves the mandate from language 1 to 2");
  await phone.sees("This agent's client cannot read language 2");
  await sign();
  const when = [{ arg: "$command", does: ["read-forge"] }];
  expect((await newest(agent)).mandate).toEqual({
    language: 2,
    name: "Contained",
    sandbox: { hosts: ["$registries", "docs.example.com"] },
    rules: [READ, { id: "allow-shell", effect: "allow", action: "shell", outside: true, when }],
  });
});

test("a tighter template does not keep the rule that allows everything", async () => {
  const { phone } = stage;
  const agent = await edit("Watched", { name: "Watched", rules: [{ id: "everything", effect: "allow", tool: "*" }] });
  await agent.decide({ server: "shop", tool: "refund", arguments: {} });
  await phone.button("Templates").click();
  await phone.button("Use template").click();
  await phone.button("Review and sign").click();
  await phone.sees("Of 1 call in the last 30 days, this asks about 1. Today's mandate asks about 0.");
});

test("an auditor reads the mandate and its history, and has nothing to edit with", async () => {
  const { owner, browser, service } = stage;
  const agent = await owner.createAgent("Audited", { name: "Audited", rules: [{ ...READ, tool: "read\u202E" }] });
  const device = await browser.device(service.url, { serviceWorkers: "block" });
  await device.become(await owner.invite("Auditor", { role: "auditor", agentIds: [] }));
  await device.open(`/agents/${agent.id}/mandate`);
  await device.sees("Allow read<U+202E> on any server");
  await device.button("View version 1").click();
  expect(await device.button(/Add rule|Replace my draft/).count()).toBe(0);
  await device.page.close();
});
