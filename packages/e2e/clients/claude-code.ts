import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { scratchEnvironment } from "@sayso/testkit";
import { claudeCodeProgram } from "../../../scripts/agent-clients.js";
import { startModel } from "./scripted-model.ts";

/**
 * One `claude -p` run in which the model makes `calls` in turn. `launcher` is the words before Claude Code's own, such
 * as those of `sayso run --`. Gives how it ended, and what the model was told of each call.
 */
export async function playClaudeCode({ calls, cwd, env, args = [], launcher = [], ...moments }) {
  const model = await startModel(calls, moments);
  const [program, ...words] = [...launcher, claudeCodeProgram(), "-p", "Go", ...args];
  const child = spawn(program, words, {
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: 110_000,
    env: scratchEnvironment({
      ...env,
      ANTHROPIC_API_KEY: "dummy",
      ANTHROPIC_BASE_URL: model.url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    }),
  });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  model.close();
  return { code, stdout, stderr, results: model.results };
}

/** A run of one call, which must end well. Gives `{ failed, told }`. */
export async function runClaudeCode({ tool, input, ...options }) {
  const { code, stdout, stderr, results } = await playClaudeCode({ ...options, calls: [{ tool, input }] });
  if (code !== 0 || !results[0]) throw new Error(`Claude Code ended with ${code}:\n${stdout}${stderr}`);
  return results[0];
}
