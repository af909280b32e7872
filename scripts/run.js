import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Whatever asks for SQLite gets the release that is sound on the Node that runs it. */
export const SQLITE_ALIAS = {
  "better-sqlite3": fileURLToPath(new URL("../apps/server/src/storage/sqlite.ts", import.meta.url)),
};

/** @type {{ version: string, packageManager: string, peerDependencies: Record<string, string> }} */
export const manifest = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));

/**
 * Runs a program in the repository's root and ends this process if it fails. Its output goes to stderr unless
 * `stdout` is set, so that `npm start` prints only the service's own lines on stdout.
 * @param {string} program
 * @param {string[]} args
 * @param {{ env?: Record<string, string>, stdout?: boolean }} [options]
 * @returns {void}
 */
export function run(program, args, { env, stdout = false } = {}) {
  const { status, error } = spawnSync(program, args, {
    cwd: root,
    env: { ...process.env, ...env },
    stdio: ["ignore", stdout ? 1 : 2, 2],
    // On Windows npm and npx are batch files.
    shell: process.platform === "win32" && program !== process.execPath,
  });
  if (status === 0) return;
  console.error(`Failed: ${program} ${args.join(" ")}${error ? ` (${error.message})` : ""}`);
  process.exit(status ?? 1);
}
