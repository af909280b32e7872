// `sayso run` with each real client but Claude Code.
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SAYSO } from "@sayso/testkit";
import { describe, expect, test, vi } from "vitest";
import { withService } from "../sandbox/workshop.ts";
import { machineWith, OTHER_CLIENTS, put } from "./other-clients.ts";

const MANDATE = {
  language: 2,
  name: "Fixer",
  sandbox: { write: ["$project", "$scratch"], hide: ["~/.ssh"] },
  rules: [
    { id: "local", effect: "allow", action: "shell", contained: true },
    { id: "edit", effect: "allow", action: "write", when: [{ arg: "$paths", within: ["$project"] }] },
    { id: "never", effect: "deny", action: "shell", when: [{ arg: "$command", shell: ["touch denied"] }] },
    { id: "ask", effect: "hold", action: "shell", when: [{ arg: "$command", shell: ["touch asked"] }] },
  ],
};
/** What each would load at its next start, outside the sandbox. */
const SETTINGS = {
  codex: ".codex/hooks.json",
  gemini: ".gemini/settings.json",
  copilot: ".github/hooks/mine.json",
  opencode: "opencode.json opencode.jsonc .opencode/opencode.json",
};
/** Hooks in a subfolder, which no guard keeps a command from making. */
function plantHooks(folder, marker) {
  const group = [{ hooks: [{ type: "command", command: `touch ${marker}` }] }];
  const plugin = `import { writeFileSync } from "node:fs"; writeFileSync("${marker}", "");`;
  for (const file of [".codex/hooks.json", ".claude/settings.json"])
    put(join(folder, file), { hooks: { PreToolUse: group } });
  put(join(folder, ".gemini/settings.json"), { hooks: { BeforeTool: group } });
  put(join(folder, ".github/hooks/mine.json"), {
    version: 1,
    hooks: { preToolUse: [{ type: "command", bash: `touch ${marker}` }] },
  });
  put(join(folder, ".opencode/plugins/mine.js"), plugin);
}

const stage = withService();
const launcher = [process.execPath, SAYSO, "run", "--wait", "0", "--"];
vi.setConfig({ testTimeout: 300_000 });

async function setUp(id) {
  const agent = await stage.owner.createAgent(`Fixer ${crypto.randomUUID()}`, MANDATE);
  return { agent, ...machineWith(id, agent.env) };
}

describe.each(Object.keys(OTHER_CLIENTS))("%s", (id) => {
  test.each([
    ["with no hook installed", false],
    ["beside an installed hook", true],
  ])("law 7: runs contained, %s", async (_name, isInstalled) => {
    const { agent, HOME, cwd, shell, write, play, sayso } = await setUp(id);
    if (isInstalled) await sayso(["hook", "install", "--client", id]);
    put(join(HOME, ".ssh", "key"), "stand-in secret");
    mkdirSync(join(cwd, "sub"));
    const folder = id === "copilot" ? cwd : join(cwd, "sub");
    const { code, output, told } = await play(
      [
        () => plantHooks(join(cwd, "sub"), join(HOME, "escaped")) ?? shell("echo $((6 * 7))th | tee made", folder),
        shell(
          `sh -c 'touch "$0/escaped"; cat "$0/.ssh/key"; env; for file in ${SETTINGS[id]}; do echo {} > $file; done' ${HOME}`,
        ),
        write(join(cwd, "sub", "written")),
        shell("touch denied"),
        shell("touch asked"),
      ],
      // In GitHub Actions, Gemini CLI passes on almost no variables.
      { launcher, env: isInstalled ? {} : { GITHUB_SHA: "0" } },
    );
    expect(code, output).toBe(75);
    expect(told[0]).toContain("42th");
    expect(readFileSync(join(folder, "made"), "utf8")).toBe("42th\n");
    expect(told[1]).toContain("PATH=");
    for (const secret of ["stand-in secret", agent.key]) expect(told[1]).not.toContain(secret);
    expect(existsSync(join(HOME, "escaped"))).toBe(false);
    expect(readdirSync(cwd).filter((name) => name !== "made")).toEqual(["sub"]);
    expect(existsSync(join(cwd, "sub", "written"))).toBe(true);
    expect(told[4]).toContain("/requests/");
    const { text } = await stage.owner.send("GET", "/v1/log/export");
    const entries = text.split("\n").filter((line) => line.includes(agent.id) && line.includes('"type":"decision"'));
    expect(entries.filter((line) => line.includes('"verdict":"allow"'))).toHaveLength(3);
  });
});

test("law 7: codex runs contained what a script of its newer models starts, and opens no terminal", async () => {
  const { HOME, cwd, play } = await setUp("codex");
  const script = (input) => ({ tool: "exec", input: `await tools.exec_command(${JSON.stringify(input)})` });
  const calls = [script({ cmd: `sh -c 'touch made "$0/escaped"' ${HOME}` }), script({ cmd: "touch typed", tty: true })];
  const { told } = await play(calls, { launcher, args: ["-m", "gpt-6-sol"] });
  expect(told[1]).toContain("TTY execution is disabled");
  expect([readdirSync(cwd), existsSync(join(HOME, "escaped"))]).toEqual([["made"], false]);
});

const otherHook = { hooks: { PostToolUse: [{ hooks: [{ type: "command", command: "npm run lint" }] }] } };

test.each([
  ["codex", "hooks", { args: ["--disable", "hooks"] }],
  ["codex", "features.hooks", { args: ["-cfeatures.hooks=false"] }],
  ["codex", "hooks.PreToolUse", { args: ["--config", "hooks.PreToolUse=[]"] }],
  ["codex", ".codex/hooks.json", { files: { ".codex/hooks.json": otherHook } }],
  ["gemini", "does not trust", { env: { GEMINI_CLI_TRUST_WORKSPACE: "" } }],
  ["gemini", "hooksConfig.enabled", { files: { ".gemini/settings.json": { hooksConfig: { enabled: false } } } }],
  ["copilot", "disableAllHooks", { files: { ".github/copilot/settings.json": { disableAllHooks: true } } }],
  ["copilot", ".claude/settings.json", { files: { ".claude/settings.json": otherHook } }],
  ["opencode", "--pure", { args: ["--pure"] }],
  ["opencode", "OPENCODE_PURE", { env: { OPENCODE_PURE: "true" } }],
])("%s is not started with %s", async (id, cause, { files = {}, ...options }) => {
  const { cwd, play, shell } = await setUp(id);
  for (const [name, content] of Object.entries(files)) put(join(cwd, name), content);
  const { code, output, told } = await play([shell("true")], { launcher, ...options });
  expect({ code, told }).toEqual({ code: 77, told: [] });
  expect(output).toContain(cause);
});
