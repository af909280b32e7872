import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { scratchEnvironment, scratchFolder } from "@sayso/testkit";
import { startModel } from "./scripted-model.ts";

const VERSION = process.env.CLAUDE_CODE_VERSION ?? "2.1.358";

/** Installs the published client in a scratch folder, and gives the full path of its program. */
export function installClaudeCode() {
  const folder = scratchFolder();
  const flags = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel", "error"];
  execFileSync("npm", ["install", ...flags, `@anthropic-ai/claude-code@${VERSION}`], { cwd: folder });
  const packages = join(folder, "node_modules", "@anthropic-ai");
  const program = readdirSync(packages)
    .map((name) => join(packages, name, "claude"))
    .find(existsSync);
  if (!program) throw new Error(`Claude Code ${VERSION} has no program for this platform.`);
  return program;
}

/** One `claude -p` run in which the model makes one tool call. Gives what the model was told. */
export async function runClaudeCode(program, { tool, input, cwd, env, args = [], ...moments }) {
  const model = await startModel(tool, input, moments);
  const child = spawn(program, ["-p", "Go", ...args], {
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: 100_000,
    env: scratchEnvironment({
      ...env,
      ANTHROPIC_API_KEY: "dummy",
      ANTHROPIC_BASE_URL: model.url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    }),
  });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  model.close();
  if (code !== 0 || !model.result) throw new Error(`Claude Code ended with ${code}:\n${stdout}${stderr}`);
  return { failed: model.result.is_error === true, told: model.told };
}
