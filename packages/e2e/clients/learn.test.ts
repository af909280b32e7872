import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runSayso, scratchFolder } from "@sayso/testkit";
import { expect, test } from "vitest";
import { playClaudeCode } from "./claude-code.ts";

test("sayso learn reads what the real Claude Code ran, and not what it refused", async () => {
  const [home, cwd] = [scratchFolder(), join(scratchFolder(), "my project_1.0")];
  mkdirSync(cwd);
  writeFileSync(join(cwd, "works"), "#!/bin/sh\necho fine\n", { mode: 0o755 });
  writeFileSync(join(cwd, "fails"), "#!/bin/sh\nexit 3\n", { mode: 0o755 });
  const lines = ["./works status", "./fails status", "./refused status"];
  const calls = [...lines, ...lines].map((command) => ({ tool: "Bash", input: { command } }));
  const args = ["--permission-mode", "default", "--allowedTools", "Bash(./works *),Bash(./fails *)"];
  expect((await playClaudeCode({ calls, cwd, env: { HOME: home }, args })).code).toBe(0);

  writeFileSync(join(home, "base.json"), '{"language": 2, "name": "Base", "rules": []}');
  const { stdout, stderr } = await runSayso(["learn", "--base", join(home, "base.json")], { cwd, env: { HOME: home } });
  expect(stderr).toContain("Read 4 calls from Claude Code.");
  expect(JSON.parse(stdout).rules.map(({ when }) => when[0].shell)).toEqual([["./works status *", "./fails status *"]]);
});
