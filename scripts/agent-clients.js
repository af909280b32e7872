// The real agent clients that tests drive. Each version is installed once, into a cache outside the checkout.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { run } from "./run.js";

const CACHE = process.env.SAYSO_TEST_CACHE || join(homedir(), ".cache", "sayso-tests");
const PLATFORM = `${process.platform}-${process.arch}`;

/**
 * Install scripts are not run, so `program` is the one in the platform's own package where the usual one needs them.
 * @type {Record<string, { name: string, version: string, program: string }>}
 */
const CLIENTS = {
  "claude-code": {
    name: "@anthropic-ai/claude-code",
    version: "2.1.358",
    program: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
  },
  codex: { name: "@openai/codex", version: "0.177.3", program: ".bin/codex" },
  gemini: { name: "@google/gemini-cli", version: "0.72.0", program: ".bin/gemini" },
  copilot: { name: "@github/copilot", version: "1.0.102", program: `@github/copilot-${PLATFORM}/copilot` },
  opencode: { name: "opencode-ai", version: "1.19.5", program: `opencode-${PLATFORM}/bin/opencode` },
};

/**
 * CLAUDE_CODE_VERSION, CODEX_VERSION and the like choose another.
 * @param {string} id
 * @returns {string}
 */
export function clientVersion(id) {
  return process.env[`${id.toUpperCase().replace("-", "_")}_VERSION`] || (CLIENTS[id]?.version ?? "");
}

/** @type {(id: string) => string} */
const folderOf = (id) => join(CACHE, `${id}-${clientVersion(id)}`);

/** @returns {void} */
export function installClients() {
  for (const [id, { name }] of Object.entries(CLIENTS)) {
    const folder = folderOf(id);
    if (existsSync(folder)) continue;
    console.error(`Installing ${name} ${clientVersion(id)} into ${CACHE}.`);
    mkdirSync(CACHE, { recursive: true });
    // Moved into place when whole, so that an interrupted install is never reused.
    const unfinished = mkdtempSync(`${folder}.partial-`);
    process.once("exit", () => rmSync(unfinished, { recursive: true, force: true }));
    const flags = ["--prefix", unfinished, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel", "error"];
    run("npm", ["install", ...flags, `${name}@${clientVersion(id)}`]);
    if (!existsSync(folder)) renameSync(unfinished, folder);
  }
}

/**
 * The full path of the cached program, so that no test starts one from the PATH.
 * @param {string} id
 * @returns {string}
 */
export function clientProgram(id) {
  const program = join(folderOf(id), "node_modules", CLIENTS[id]?.program ?? "");
  if (!existsSync(program)) throw new Error(`${program} is missing. Use npm run test:clients.`);
  return program;
}

/** @returns {string} */
export function claudeCodeProgram() {
  return clientProgram("claude-code");
}
