import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runSayso, scratchFolder } from "@sayso/testkit";
import { expect, test } from "vitest";

const MANDATE = `\uFEFF{ // Support\r
  "name": "Support", "rules": [
    {"id": "refunds", "effect": "Allow", "tool": "refund", "limit": {"per": "1 day", "sum": {"arg": "amount", "max": 100}}},
    {"id": "shell", "effect": "deny", "tool": "Bash", "when": [{"arg": "command", "shell": ["rm -r"]}]},
    {"id": "mail", "effect": "allow", "tool": "send", "when": [{"arg": "to", "matches": ".*@example[.]com"}]},
  ]}`;
const call = (tool, args) => JSON.stringify({ server: "shop", tool, arguments: args });

async function check(mandate, input, ...flags) {
  const file = join(scratchFolder(), "mandate.json");
  writeFileSync(file, mandate);
  const finished = await runSayso(["check", file, ...flags], { input });
  const lines = finished.stdout.split("\n").filter(Boolean);
  return { ...finished, answers: lines.map((line) => JSON.parse(line)) };
}

test("answers each call on a line, and counts limits across them", async () => {
  const refund = call("refund", { amount: 60 });
  const calls = [
    refund,
    "",
    "# again",
    refund,
    call("Bash", { command: "rm -rf a" }),
    call("send", { to: "a@example.com" }),
  ];
  const { code, answers } = await check(MANDATE, `\uFEFF${calls.join("\r\n")}`);
  expect(code).toBe(0);
  expect(answers.map(({ decision }) => decision)).toEqual(["allow", "hold", "deny", "allow"]);
  expect(answers[0]).toEqual({ decision: "allow", rules: ["refunds"], reason: 'Allowed by rule "refunds".' });
});

test("a line that is not a call is denied by number, and the rest are still judged", async () => {
  const lines = [
    "{",
    '{"tool":"a"}',
    '{"server":"a","tool":"a","tool":"b"}',
    call("a", { text: "x".repeat(9 * 2 ** 20) }),
    call("a"),
  ];
  const { code, answers, stderr } = await check(MANDATE, lines.join("\n"));
  expect(code).toBe(1);
  expect(answers.map(({ error }) => error)).toEqual([
    "invalid_json",
    "invalid_call",
    "duplicate_key",
    "too_large",
    undefined,
  ]);
  expect(answers.map(({ decision }) => decision).join()).toBe("deny,deny,deny,deny,hold");
  expect(stderr).toContain("Line 2: The call is malformed at server.");
});

test.each([
  [
    '{"name": "M", "rules": [{"id": "a", "effect": "allow", "tool": "t", "wen": []}]}',
    /rules\[0\]\.wen.*invalid_mandate/,
  ],
  [Buffer.from("\uFEFF{}", "utf16le"), /Save it again as UTF-8/],
])("a faulty mandate is named, and nothing is judged", async (mandate, message) => {
  expect(await check(mandate, call("t"))).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test("a missing file or name is explained", async () => {
  expect(await runSayso(["check", "none.json"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("file_unreadable"),
  });
  expect((await runSayso(["check"])).code).toBe(2);
});

test("a decision that differs from its expect fails, and is named with its line and rule", async () => {
  const expecting = (decision, line) => JSON.stringify({ ...JSON.parse(line), expect: decision });
  const removal = call("Bash", { command: "rm -rf a" });
  expect((await check(MANDATE, expecting("Deny", removal))).code).toBe(0);
  const wrapped = JSON.stringify({ name: "Reading", call: JSON.parse(call("read")), expect: "allow" });
  const { code, stderr, answers } = await check(
    MANDATE,
    ["", expecting("allow", removal), wrapped, expecting("ask", removal)].join("\n"),
  );
  expect(code).toBe(1);
  expect(answers.map(({ decision }) => decision)).toEqual(["deny", "hold", "deny"]);
  expect(stderr.trim().split("\n")).toEqual([
    'sayso: Line 2: expected allow, got deny. Denied by rule "shell".',
    "sayso: Line 3: expected allow, got hold. No rule allows this call. The mandate's default decided.",
    'sayso: Line 4: "expect" must be allow, hold or deny. (invalid_call)',
  ]);
});

test("a printed template is judged as under sayso run with --sandbox", async () => {
  const { stdout: mandate } = await runSayso(["template", "pull-request-agent"]);
  const context = { cwd: "/srv/app", project: "/srv/app", home: "/srv/home", git: { defaultBranch: "main" } };
  const command = "node -e 1 && git push origin fix";
  const line = JSON.stringify({ server: "builtin", tool: "Bash", arguments: { command }, context });
  expect((await check(mandate, line)).answers).toEqual([{ decision: "hold", rules: [], reason: expect.any(String) }]);
  expect((await check(mandate, line, "--sandbox")).answers).toMatchObject([
    { decision: "allow", outside: ["git push origin fix"] },
  ]);
});

test("templates are listed, filled in, and refused by name", async () => {
  expect((await runSayso(["template"])).stdout).toMatch(/^coding-agent +Reads, edits/m);
  expect((await runSayso(["template", "files-server", "folder=/srv/a=b"])).stdout).toContain('"/srv/a=b"');
  expect((await runSayso(["template", "files-server"])).stderr).toContain("Using the example folder=/srv/data");
  for (const words of [["coding"], ["files-server", "path=/srv"]]) {
    expect(await runSayso(["template", ...words])).toMatchObject({ code: 2, stdout: "" });
  }
});
