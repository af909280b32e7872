import { runSayso, type TestAgent } from "@sayso/testkit";
import { expect, test } from "vitest";
import { Checkout } from "../../../client/test/support/checkout.ts";
import { builtin, CHANGES, pushOf } from "../../src/night.ts";
import { useStage } from "../../src/stage.ts";

const stage = useStage();
const SHA256 = "ab".repeat(32);
const region = (name) => stage.phone.page.getByRole("region", { name });
const texts = (selector) => stage.phone.page.locator(selector).allTextContents();

let agent: TestAgent;
async function open(call, query = {}) {
  agent ??= await stage.owner.createAgent("Fixer");
  const id = await agent.hold(call, query);
  await stage.phone.open(`/requests/${id}`);
  await stage.phone.button("Approve").waitFor();
  return id;
}
const bound = (command, ...bindings) => open(builtin("Bash", { command }, { bindings }));

test("a push shows its commits and diff as bound, apart from what the agent says of it", async () => {
  const { phone } = stage;
  const values = { command: "git push origin main", description: "<b>Bound.</b> Only a typo" };
  await open(builtin("Bash", values, { bindings: [pushOf()] }));
  const facts = region("Bound to the approval");
  expect(await facts.getByRole("heading").textContent()).toBe("Push 2 commits to main");
  for (const text of ["Round an invoice's total once", "b81e07a", "https://git.example.com/acme/shop.git"])
    await phone.sees(text, facts);
  expect(await texts("del")).toEqual(["  return sum(lines.map(round));\n"]);
  expect(await texts("ins")).toHaveLength(2);
  await phone.sees(values.description, region("The agent's own word"));
  expect(await phone.page.getByText("Only a typo").count()).toBe(1);
  expect(await phone.accessibilityFindings()).toEqual([]);
});

test("what the client gathers from a real checkout is what the card shows, and what is pushed", async () => {
  const { phone, owner } = stage;
  const mandate = { language: 2, name: "Asks", sandbox: { hide: ["**/*.secret"] }, rules: [] };
  const { env } = await owner.createAgent("Pusher", mandate);
  const checkout = Checkout.published();
  const commit = checkout.commit("Count to two", { "app.js": "two\n", "é q.txt": "odd\n", "a.secret": "hunter2\n" });
  const push = () =>
    runSayso(["exec", "--wait", "0", "--", "git", "push"], { cwd: checkout.cwd, env: { ...env, ...checkout.env } });
  await phone.open(/\/requests\/req_\w+/.exec((await push()).stderr)[0]);
  await phone.sees("Count to two");
  expect(await texts(".bound-files .grow > code")).toEqual(["a.secret", "app.js", "é q.txt"]);
  expect([await texts("del"), await texts("ins")]).toEqual([["one\n"], ["two\n", "odd\n"]]);
  await phone.sees("The mandate hides this file");
  await phone.button("Approve").tap();
  await phone.sees("Its run has ended, so it runs once the job is resumed or started again.");
  await push();
  await phone.sees("Its client reports that the call succeeded.");
  expect(checkout.remote.git("rev-parse", "main")).toBe(commit);
});

test("what is cut, hidden, forced, deleted or not bound is named, and a long diff can be approved from the inbox", async () => {
  const { phone } = stage;
  const files = [...CHANGES.files, { path: ".env", added: 1, removed: 0, hidden: true }];
  const diff = CHANGES.diff + "+one more line\n".repeat(2000);
  await bound(
    "./ship",
    pushOf({ force: true, shown: { ...CHANGES, files, fileCount: 9, commitCount: 40, diff, cut: true } }),
    pushOf({ ref: "refs/tags/v1", commit: null, shown: undefined }),
    { kind: "package", name: "shop", version: "1.2.0", sha256: SHA256, shown: { files: ["index.js"], fileCount: 3 } },
    { kind: "file", role: "script", path: "ship", sha256: SHA256, shown: { bytes: 90, text: "make", cut: true } },
    { kind: "unbound", command: "git push $TO", why: "The remote is not known." },
  );
  await phone.open("/");
  const card = phone.page.getByRole("article").filter({ hasText: "./ship" });
  for (const text of [
    "Force-push 40 commits to main",
    "The diff is cut",
    "Not listed: 38 older commits and 6 more files.",
    "The mandate hides this file",
    "Delete the tag v1 from the remote",
    "Publish shop@1.2.0",
    "Not listed: 2 more files.",
    "Run the script ship",
    "The text is cut",
    "Only the command's text is bound",
  ])
    await phone.sees(text, card);
  expect(await card.locator("ins").count()).toBe(0);
  await card.locator("summary", { hasText: "total.test.js" }).tap();
  await phone.sees("one more line", card);
  await phone.button("Approve", card).tap();
  await phone.sees("Approved, unused");
});

test("bindings of any size leave the page usable", async () => {
  const files = Array.from({ length: 50_000 }, (_, n) => ({ path: `file-${n}` }));
  await bound("git push origin huge", pushOf({ shown: { ...CHANGES, files } }));
  await stage.phone.sees("characters not shown here");
  expect(await stage.phone.page.locator("article *").count()).toBeLessThan(500);
});

test.each([
  [builtin("Outside", { command: "docker push shop" }), "Leave the sandbox", "This command leaves the sandbox"],
  [
    builtin("Connect", { host: "api.example.com", port: 443 }),
    "Connect to api.example.com ",
    "not on the sandbox's list",
  ],
  [
    builtin("Connect", { host: "db.example.com", port: 5432 }),
    "Connect to db.example.com:5432",
    "can send it anything",
  ],
])("the card says what crosses the sandbox's edge: $1", async (call, headline, warning) => {
  await open(call);
  expect((await texts("article h2"))[0]).toContain(headline);
  await stage.phone.sees(warning);
});

test("a line in the sandbox names the commands that would leave it, and an edit of it promises nothing", async () => {
  const { phone, owner } = stage;
  const boxed = await owner.createAgent("Boxed", { language: 2, name: "Asks", sandbox: {}, rules: [] });
  const show = async (command) =>
    phone.open(`/requests/${await boxed.hold(builtin("Bash", { command }, { sandbox: true }))}`);
  await show("npm test && git push origin main");
  await phone.sees("Part of this leaves the sandbox");
  expect(await texts(".request-outside li")).toEqual(["git push origin main"]);
  await show("git push origin main");
  await phone.sees("This command leaves the sandbox");
  await show("rm -rf src");
  await phone.sees("It stays in the sandbox.");
  await phone.button("Edit").tap();
  await phone.page.getByLabel("command", { exact: true }).fill("git push");
  await phone.button("Review").tap();
  await phone.sees("Part of this may leave the sandbox", phone.page.getByRole("dialog"));
});

test("a line that asks to leave the agent's own sandbox is not said to leave Sayso's", async () => {
  const { phone, owner } = stage;
  const mandate = JSON.parse((await runSayso(["template", "pull-request-agent"])).stdout);
  const boxed = await owner.createAgent("Asks to leave", mandate);
  const call = builtin("Bash", { command: "make", dangerouslyDisableSandbox: true }, { sandbox: true });
  await phone.open(`/requests/${await boxed.hold(call)}`);
  await phone.sees("It stays in Sayso's sandbox.");
  expect((await texts("article")).join()).not.toContain("leaves the sandbox");
});

const PATCH = "*** Begin Patch\n*** Update File: a.js\n@@\n-old\n+new\n*** End Patch";

test.each([
  ["claude-code", "Edit", { file_path: "a.js", old_string: "old", new_string: "new" }, "Edit a file"],
  ["gemini", "replace", { file_path: "a.js", old_string: "old", new_string: "new" }, "Edit a file"],
  ["copilot", "edit", { path: "a.js", old_str: "old", new_str: "new" }, "Edit a file"],
  ["opencode", "edit", { filePath: "a.js", oldString: "old", newString: "new" }, "Edit a file"],
  ["codex", "apply_patch", { command: PATCH }, "Change 1 file"],
  ["copilot", "apply_patch", { input: PATCH }, "Change 1 file"],
  ["opencode", "apply_patch", { patchText: PATCH }, "Change 1 file"],
])("%s's %s is the same diff, and is listed by its file", async (client, tool, values, headline) => {
  const { holdIndex } = await stage.owner.request(await open(builtin(tool, values, { client })));
  expect((await texts("article h2"))[0]).toContain(headline);
  expect([await texts("del"), await texts("ins")]).toEqual([["old\n"], ["new\n"]]);
  expect((await stage.owner.get(`/v1/audit/decisions/${holdIndex}`)).preview).toBe("a.js");
});
