// The real agent clients that tests drive. Each version is installed once, into a cache outside the checkout.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { run } from "./run.js";

const CACHE = process.env.SAYSO_TEST_CACHE || join(homedir(), ".cache", "sayso-tests");
const CLAUDE_CODE_VERSION = process.env.CLAUDE_CODE_VERSION || "2.1.358";
const CLAUDE_CODE_FOLDER = join(CACHE, `claude-code-${CLAUDE_CODE_VERSION}`);

/** @returns {void} */
export function installClaudeCode() {
  if (existsSync(CLAUDE_CODE_FOLDER)) return;
  console.error(`Installing Claude Code ${CLAUDE_CODE_VERSION} (330 MB) into ${CACHE}.`);
  mkdirSync(CACHE, { recursive: true });
  // Moved into place when whole, so that an interrupted install is never reused.
  const unfinished = mkdtempSync(`${CLAUDE_CODE_FOLDER}.partial-`);
  process.once("exit", () => rmSync(unfinished, { recursive: true, force: true }));
  const flags = ["--prefix", unfinished, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel", "error"];
  run("npm", ["install", ...flags, `@anthropic-ai/claude-code@${CLAUDE_CODE_VERSION}`]);
  if (!existsSync(CLAUDE_CODE_FOLDER)) renameSync(unfinished, CLAUDE_CODE_FOLDER);
}

/**
 * The full path of the cached program, so that no test starts one from the PATH.
 * @returns {string}
 */
export function claudeCodeProgram() {
  const packages = join(CLAUDE_CODE_FOLDER, "node_modules", "@anthropic-ai");
  const names = existsSync(packages) ? readdirSync(packages) : [];
  const program = names.map((name) => join(packages, name, "claude")).find(existsSync);
  if (!program)
    throw new Error(`${CLAUDE_CODE_FOLDER} has no Claude Code for this platform. Use npm run test:clients.`);
  return program;
}
