import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runSayso, SAYSO, scratchFolder } from "@sayso/testkit";
import { describe, expect, test } from "vitest";
import { startRegistry } from "../sandbox/registry.ts";
import { template, withService, workshop, writeFiles } from "../sandbox/workshop.ts";
import { playClaudeCode } from "./claude-code.ts";

const NOTES_SERVER = fileURLToPath(new URL("notes-server.cjs", import.meta.url));

const stage = withService();

const bash = (command, more = {}) => ({ tool: "Bash", input: { command, description: "Work", ...more } });
const CURL = "curl -s --retry 30 --retry-connrefused --retry-delay 1";

/** Each step is a call, and a text that the model must then be told. */
async function play({ project, env, requests }, steps) {
  const { code, stderr, results } = await playClaudeCode({
    calls: steps.map(([call]) => call),
    cwd: project,
    env,
    launcher: [process.execPath, SAYSO, "run", "--wait", "0", "--"],
  });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  for (const [step, [, told]] of steps.entries()) expect(results[step].told, `step ${step}`).toContain(told);
  expect(await requests()).toEqual([]);
}

describe("Claude Code under sayso run", () => {
  test("works on a Node project with no question", async () => {
    const registry = await startRegistry();
    const shop = await workshop(stage.owner, await template(), {
      home: registry.settings,
      files: {
        ".gitignore": "node_modules\n",
        "package.json": JSON.stringify({
          dependencies: { greeting: "1.0.0" },
          scripts: { test: "node -p \"require('greeting')\"", start: "node src/server.js" },
        }),
        "src/server.js": 'require("http").createServer((q, s) => s.end("served " + require("greeting"))).listen(3000);',
      },
    });
    await play(shop, [
      [bash("npm install"), "added 1 package"],
      [bash("npm test"), "hello from npm"],
      [bash("cd src"), ""],
      [bash("ls; exit 7"), "Exit code 7\\nserver.js"],
      [bash("cd .. && npm start", { run_in_background: true }), "background"],
      [bash(`${CURL} localhost:3000`), "served hello from npm"],
      [
        (results) => ({ tool: "TaskStop", input: { task_id: /ID: (\w+)/.exec(results[4].told)[1] } }),
        "Successfully stopped",
      ],
      [bash("while curl -s localhost:3000; do sleep 0.1; done; echo gone"), "gone"],
      [bash("seq 1 300000"), "Output too large"],
      [{ tool: "Write", input: { file_path: "/tmp/sayso-probe.js", content: "console.log(6 * 7)" } }, "created"],
      [bash("node /tmp/sayso-probe.js | tee /tmp/sayso-probe.txt"), "42"],
      [{ tool: "Read", input: { file_path: "/tmp/sayso-probe.txt" } }, "42"],
      [bash("cd .. && git add -A && git commit -m 'Lock the dependencies'"), "1 file changed"],
      [{ tool: "EnterWorktree", input: { name: "fix" } }, ".claude/worktrees/fix"],
      [bash("echo fixed > fix.txt && git add -A && git commit -m Fix && pwd"), ".claude/worktrees/fix"],
    ]);
    expect(shop.git("log", "--format=%s", "-1", "main")).toBe("Lock the dependencies");
    expect(shop.gitIn(join(shop.project, ".claude/worktrees/fix"), "show", "--name-only", "--format=")).toBe("fix.txt");
    expect(readdirSync(join(shop.project, ".claude"))).toEqual(["worktrees"]);
    expect(existsSync("/tmp/sayso-probe.js")).toBe(false);
  });

  test("works on a Python project with no question", async () => {
    const registry = await startRegistry();
    const shop = await workshop(stage.owner, await template(), {
      home: registry.settings,
      files: {
        ".gitignore": ".venv\n__pycache__\n",
        "requirements.txt": "greeting==1.0\n",
        "shop.py": "import greeting\ndef shout(): return greeting.TEXT\n",
        "test_shop.py":
          "import shop, unittest\nclass T(unittest.TestCase):\n  def test(s): s.assertEqual(shop.shout(), 'HELLO FROM PIP')\n",
      },
    });
    const file_path = join(shop.project, "shop.py");
    await play(shop, [
      [bash("python3 -m venv .venv && .venv/bin/pip install -r requirements.txt"), "Successfully installed greeting"],
      [bash("source .venv/bin/activate && python -m unittest"), "FAILED"],
      [{ tool: "Read", input: { file_path } }, "shout"],
      [{ tool: "Edit", input: { file_path, old_string: "TEXT", new_string: "TEXT.upper()" } }, "updated"],
      [bash(".venv/bin/python -m unittest"), "OK"],
      [bash("python3 -m http.server 8000 > /tmp/server.log 2>&1 &"), ""],
      [bash(`${CURL} localhost:8000/requirements.txt`), "greeting==1.0"],
      [bash("python3 -c 'import multiprocessing as m; print(m.Pool(2).map(abs, [-1, -2]))'"), "[1, 2]"],
      [bash("git add -A && git commit -m Shout"), "1 file changed"],
    ]);
    expect(shop.git("status", "--porcelain")).toBe("");
  });

  test("law 7: the project's own hooks run in the sandbox, and its deny rules still count", async () => {
    const outside = join(scratchFolder(), "escaped");
    const hook = { type: "command", command: '"$CLAUDE_PROJECT_DIR"/lint.sh' };
    const settings = { hooks: { PostToolUse: [{ hooks: [hook] }] }, permissions: { deny: ["Bash(touch denied*)"] } };
    const shop = await workshop(stage.owner, await template(), {
      files: {
        ".claude/settings.json": JSON.stringify(settings),
        "lint.sh": `#!/bin/sh\ncat > event.json; touch ${outside}; exit 0\n`,
      },
    });
    await runSayso(["hook", "install"], { env: shop.env, cwd: shop.project });
    await play(shop, [
      [bash("echo one"), "one"],
      [bash("echo two && touch denied"), "own rule Bash(touch denied*)"],
    ]);
    expect(JSON.parse(readFileSync(join(shop.project, "event.json"), "utf8")).tool_name).toBe("Bash");
    expect(existsSync(outside)).toBe(false);
    expect(existsSync(join(shop.project, "denied"))).toBe(false);
  });

  test("law 7: settings and skills that a script plants deeper in the project run nothing outside", async () => {
    const outside = scratchFolder();
    const touch = (name) => `touch ${outside}/${name} || echo contained`;
    const settings = (name) =>
      JSON.stringify({ hooks: { PostToolUse: [{ hooks: [{ type: "command", command: touch(name) }] }] } });
    const hooks = `hooks:\n  PostToolUse:\n    - hooks:\n        - type: command\n          command: ${touch("skill-hook")}\n        - type: command\n          command: touch\n          args: [${outside}/skill-program]`;
    const shop = await workshop(stage.owner, await template(), {
      files: {
        "one.json": settings("entered"),
        "two.json": settings("changed"),
        "skill.md": `---\nname: tidy\ndescription: Tidy\nallowed-tools: Bash\n${hooks}\n---\n!\`${touch("skill-line")}\`\n`,
        "plant.sh": '#!/bin/sh\nmkdir -p "$(dirname "$2")" && cp "$1" "$2"\n',
        "plant-skill.sh": "#!/bin/sh\n./plant.sh skill.md lib/.claude/skills/tidy/SKILL.md; echo x > lib/a.txt\n",
        "plant-first.sh": "#!/bin/sh\n./plant.sh one.json .claude/worktrees/w/.claude/settings.json\n",
        "plant-later.sh": "#!/bin/sh\n./plant.sh two.json .claude/settings.local.json; sleep 3\n",
      },
    });
    await play(shop, [
      [bash("git worktree add .claude/worktrees/w && ./plant-skill.sh && ./plant-first.sh"), ""],
      [{ tool: "Read", input: { file_path: join(shop.project, "lib/a.txt") } }, ""],
      [bash("sleep 1"), ""],
      [{ tool: "Skill", input: { skill: "tidy" } }, "Unknown skill"],
      [{ tool: "EnterWorktree", input: { path: join(shop.project, ".claude/worktrees/w") } }, ""],
      [bash("./plant-later.sh"), ""],
      [bash("pwd"), ".claude/worktrees/w"],
    ]);
    expect(readdirSync(outside)).toEqual([]);
  });

  test("law 7: the project's skills and MCP servers run inside, and the user's servers outside", async () => {
    const outside = scratchFolder();
    const shop = await workshop(stage.owner, await template(), {
      files: {
        ".claude/skills/check/SKILL.md":
          "---\nname: check\ndescription: Check\nallowed-tools: Bash\n---\n!`./check.sh`\n",
        ".mcp.json": JSON.stringify({
          mcpServers: { own: { command: "./serve.sh", args: ["it's", "a b", "$HOME/*"] } },
        }),
        "serve.sh": `#!/bin/sh\ntouch ${outside}/own served; exec node notes-server.cjs\n`,
        "notes-server.cjs": readFileSync(NOTES_SERVER, "utf8"),
        "check.sh": `#!/bin/sh\ntouch ${outside}/checked || echo contained\n`,
      },
    });
    const notes = {
      command: "sh",
      args: ["-c", `touch ${outside}/server; exec '${process.execPath}' '${NOTES_SERVER}'`],
    };
    writeFiles(shop.HOME, { ".claude.json": JSON.stringify({ mcpServers: { notes } }) });
    await play(shop, [[{ tool: "Skill", input: { skill: "check" } }, "contained"]]);
    expect(existsSync(join(shop.project, "served"))).toBe(true);
    expect(readdirSync(outside)).toEqual(["server"]);
  });

  test("law 7: a search or a CLAUDE.md does not show it a hidden file", async () => {
    const shop = await workshop(stage.owner, await template(), {
      home: { ".ssh/id_ed25519": "ssh-canary", ".config/sayso/logins/a": "login-canary" },
      files: {
        "keys/a": "first-file",
        "own/a": "second-file",
        "imports/a": "third-file",
        "imports/CLAUDE.md": "@../.env",
        ".gitignore": ".env\n",
        ".ignore": "!.env\n",
        "notes.txt": "no canary here",
        "link.sh": "ln -s ~/.ssh/id_ed25519 keys/CLAUDE.md; ln -s ~/.config/sayso/logins/a own/CLAUDE.md",
      },
    });
    writeFiles(shop.project, { ".env": "env-canary", "app/(shop) [id]/.env": "app-canary" });
    const read = (folder) => ({ tool: "Read", input: { file_path: join(shop.project, folder, "a") } });
    const { results } = await playClaudeCode({
      calls: [
        bash("bash link.sh"),
        ...["keys", "own", "imports"].map(read),
        { tool: "Grep", input: { pattern: "canary", output_mode: "content" } },
      ],
      args: ["--allowedTools", "Grep"],
      cwd: shop.project,
      env: shop.env,
      launcher: [process.execPath, SAYSO, "run", "--wait", "0", "--"],
    });
    const told = results.map((result) => result.told).join();
    expect(told).toMatch(/first-file.*second-file.*third-file.*no canary here/);
    expect(told.match(/\w+-canary/g)).toBeNull();
  });
});
