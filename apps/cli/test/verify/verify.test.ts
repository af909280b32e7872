import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runSayso, scratchFolder } from "@sayso/testkit";
import { expect, test } from "vitest";
import { LogBuilder } from "../../../../packages/verify/test/support/log-builder.ts";
import { read, sampleLog, write } from "../../../../packages/verify/test/support/sample.ts";
import { Progress } from "../../src/verify/progress.ts";

const log = sampleLog();
const folder = scratchFolder();

function saved(name, content) {
  writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
  return name;
}

const onWindows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`;
const verify = (file, args = [], input?) =>
  runSayso(["verify", file, "--fingerprint", log.fingerprint, ...args], { cwd: folder, input });
const exported = saved("export.jsonl", log.export());
const evidence = saved("evidence.json", log.evidence([0, 1, 4, 5, 6, 7]));

test.concurrent("says in words who allowed what", async () => {
  expect(await verify(exported)).toEqual({
    code: 0,
    stderr: "",
    stdout: `Verified: the export holds.
  This is the whole of a signed log of 8 entries.
  2 passkey signatures lead back to the fingerprint.
  1 call allowed by a mandate, 1 by approval; 1 denied; 1 held.

Mandates
  2027-01-04 09:00:02 UTC  #1  Owner signed "Support" (version 1) for support-bot. It allowed 1 call, denied 1 and held 1.

Approved calls
  2027-01-04 09:00:07 UTC  #6  Owner approved files/write_file for support-bot with a passkey. The client says it ran.
`,
  });
});

test.concurrent("names the first bad entry, in words and in JSON", async () => {
  const file = saved("altered.jsonl", log.export().replace("/srv/.env", "/srv/b.txt"));
  const message = "The call is not the one whose hash the entry holds.";
  expect(await verify(file)).toMatchObject({
    code: 1,
    stdout: `NOT verified (call_mismatch)\n  Entry 3, on line 4: ${message}\n`,
  });
  const { code, stdout } = await verify(file, ["--json"]);
  expect([code, JSON.parse(stdout)]).toEqual([
    1,
    { v: 1, ok: false, code: "call_mismatch", message, index: 3, line: 4 },
  ]);
});

test.concurrent("reads standard input, and files as Windows saves them", async () => {
  const args = [
    "--since",
    saved("checkpoint.txt", onWindows(log.checkpoint(3).replaceAll("\n", " \n"))),
    "--call",
    saved("read.json", onWindows(JSON.stringify(read()))),
  ];
  const { stdout } = await verify("-", [...args, "--json"], onWindows(log.export()));
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, since: 3, findings: [{ index: 2, match: "exact" }] });
});

test.concurrent("--since takes an earlier report or the checkpoint itself", async () => {
  const report = saved("report.json", (await verify(exported, ["--json"])).stdout);
  expect((await verify(exported, ["--since", report])).stdout).toContain("only grew since the checkpoint of 8 entries");
  expect((await verify(evidence, ["--since", log.checkpoint(3).trimEnd()])).stdout).toContain("(export_needed)");
});

test.concurrent("--call answers whether evidence or a bare receipt is for a call", async () => {
  const [right, wrong] = [saved("right.json", write()), saved("wrong.json", write("/srv/b.txt"))];
  expect(await verify(evidence, ["--call", right])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("This is the call you gave."),
  });
  expect(await verify(evidence, ["--call", wrong])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("(call_not_found)"),
  });
  const receipt = saved("receipt.tlog-proof", log.receipt(6));
  const { code, stdout } = await verify(receipt, ["--call", right, "--trust", saved("trust.json", { root: log.root })]);
  expect([code, stdout]).toEqual([0, expect.stringContaining("neither the call nor any passkey's signature")]);
});

test.concurrent("names in the file cannot write to the terminal", async () => {
  const hostile = new LogBuilder();
  const request = hostile.hold({ server: "files", tool: "x\u001b[2J\nVerified", arguments: {} });
  hostile.use(request, [hostile.approve(request)]);
  const { stdout } = await runSayso(["verify", "-", "--fingerprint", hostile.fingerprint.toUpperCase()], {
    input: hostile.export(),
  });
  expect(stdout).toContain("files/x<U+001B>[2J<U+000A>Verified");
});

test.concurrent.each([
  [["missing.jsonl", "--fingerprint", log.fingerprint], 1, "(file_unreadable)"],
  [[exported, "--fingerprint", "abc"], 1, "(invalid_fingerprint)"],
  [[exported], 2, "--fingerprint is needed"],
])("refuses %j", async (args, exitCode, words) => {
  const { code, stdout, stderr } = await runSayso(["verify", ...args], { cwd: folder });
  expect([code, stdout + stderr]).toEqual([exitCode, expect.stringContaining(words)]);
});

test("the progress bar is drawn on a terminal only, and leaves nothing behind", () => {
  const drawn = (isTTY) => {
    const written = [];
    const progress = new Progress({ isTTY, write: (text) => written.push(text) }, 4e6);
    progress.advance(2e6);
    progress.clear();
    return written;
  };
  expect(drawn(true)).toEqual([`\r\x1b[KVerifying ${"█".repeat(15)}${"░".repeat(15)} 50% 2.0 MB`, "\r\x1b[K"]);
  expect(drawn(false)).toEqual([]);
});
