import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runSayso, scratchFolder } from "@sayso/testkit";
import { expect, test } from "vitest";

const BASE = JSON.stringify({ language: 2, name: "Base", rules: [] });
const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");

function workstation() {
  const home = scratchFolder();
  const project = join(home, "my.app");
  const save = (path, text) => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
    return join(home, path);
  };
  save("my.app/.git/HEAD", "");
  const base = save("base.json", BASE);
  const sayso = (args, options) => runSayso(args, { env: { HOME: home }, cwd: project, ...options });
  const bash = (command, more) => ({
    server: "builtin",
    tool: "Bash",
    arguments: { command },
    context: { cwd: project, project, home },
    ...more,
  });
  const learn = (args, options) => sayso(["learn", "--base", base, ...args], options);
  return { home, project, save, sayso, bash, learn };
}

const patternsIn = (stdout) => JSON.parse(stdout).rules.flatMap(({ when }) => when[0].shell);

test("prints a mandate that check accepts, with each rule's count and example", async () => {
  const { save, sayso, bash, learn } = workstation();
  const file = save(
    "calls.jsonl",
    `\uFEFF# old\r\n${jsonLines([bash("./db status"), bash("npm publish"), bash("npm publish")])}`,
  );
  const { code, stdout, stderr } = await learn([file, "-"], { input: jsonLines([bash("./db status -v")]) });
  expect(code).toBe(0);
  expect(JSON.parse(stdout).rules).toMatchObject([{ description: "Seen 2 times, as in: ./db status" }]);
  expect(stderr).toMatch(/^Read 4 calls from .*calls.jsonl and standard input[\s\S]*2 calls: This is grave/);

  const expected = [bash("./db status -q", { expect: "allow" }), bash("./db drop", { expect: "hold" })];
  expect((await sayso(["check", save("learned.json", stdout)], { input: jsonLines(expected) })).code).toBe(0);
});

test("learns nothing that would allow a line which expects to be stopped", async () => {
  const { bash, learn } = workstation();
  const calls = ["./a status", "./a status", "./b status", "./b status"].map((line) => bash(line));
  const { stdout } = await learn(["-"], { input: jsonLines([...calls, bash("./a status --all", { expect: "hold" })]) });
  expect(patternsIn(stdout)).toEqual(["./b status *"]);
});

test("with no file, reads this project's Claude Code transcripts, without what was refused or done elsewhere", async () => {
  const { project, save, learn } = workstation();
  const session = (cwd, commands, result = { content: "ok" }) =>
    jsonLines(
      [...commands, ...commands].flatMap((command, id) => [
        {
          type: "assistant",
          cwd,
          message: { content: [{ type: "tool_use", id, name: "Bash", input: { command, description: "x" } }] },
        },
        { type: "user", cwd, message: { content: [{ type: "tool_result", tool_use_id: id, ...result }] } },
      ]),
    );
  const folderOf = (cwd) => `.claude/projects/${cwd.replace(/[^a-zA-Z\d]/g, "-")}`;
  const own = folderOf(project);
  save(`${own}/1.jsonl`, `{"type":"summary"}\n{"half\n${session(project, ["./main status"])}`);
  save(`${own}/1/subagents/agent-a.jsonl`, session(project, ["./helper status"]));
  save(`${own}/2.jsonl`, session(project, ["./failed status"], { is_error: true, content: "Exit code 1" }));
  save(
    `${own}/3.jsonl`,
    session(project, ["./refused status"], { is_error: true, content: "The user doesn't want to proceed" }),
  );
  save(`${folderOf(`${project}/web`)}/4.jsonl`, session(`${project}/web`, ["./below status"]));
  save(`${folderOf(`${project}-old`)}/5.jsonl`, session(`${project}-old`, ["./elsewhere status"]));
  const below = dirname(save("my.app/web/a", ""));

  const { code, stdout, stderr } = await learn([], { cwd: below });
  expect([code, stderr.split("\n")[0]]).toEqual([0, "Read 8 calls from Claude Code. The base does not cover 8."]);
  expect(patternsIn(stdout).sort()).toEqual(["below", "failed", "helper", "main"].map((name) => `./${name} status *`));
});

test("names what is wrong, and never lets a call's text drive the terminal", async () => {
  const { sayso, save, bash, learn } = workstation();
  const none = await learn([]);
  expect([none.code, JSON.parse(none.stdout)]).toEqual([0, JSON.parse(BASE)]);
  expect(none.stderr).toContain("No calls were found");
  expect(await sayso(["learn"])).toMatchObject({ code: 2, stdout: "" });
  expect(await learn(["missing.jsonl"])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("file_unreadable"),
  });
  const old = save("old.json", '{"name": "Old", "rules": []}');
  expect((await sayso(["learn", "--base", old, "--sandbox"])).stderr).toContain('"language": 2');

  const loud = bash("./a status '\u001b[2J'");
  const { code, stdout, stderr } = await learn(["-"], { input: `${jsonLines([loud, loud])}nonsense\n` });
  expect([code, patternsIn(stdout)]).toEqual([1, ["./a status *"]]);
  expect(stderr).toMatch(/Line 3 of standard input: .*\(invalid_json\)/);
  expect(stdout + stderr).not.toContain("\u001b");
});
