// The Nodes and npms that the install tests use. Each is fetched once, into a cache outside the checkout.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { run } from "./run.js";

const CACHE = process.env.SAYSO_TEST_CACHE || join(homedir(), ".cache", "sayso-tests");

/**
 * @param {string} name
 * @param {(folder: string) => void} install
 * @returns {string}
 */
function cached(name, install) {
  const folder = join(CACHE, name);
  const whole = join(folder, ".installed");
  if (existsSync(whole)) return folder;
  rmSync(folder, { recursive: true, force: true });
  install(folder);
  writeFileSync(whole, "");
  return folder;
}

/**
 * The folder of the running Node if it is of this major version, or else of conda-forge's newest, through micromamba.
 * @param {number} major
 * @returns {string}
 */
export function nodeFolder(major) {
  if (process.versions.node.startsWith(`${major}.`)) return dirname(process.execPath);
  const create = ["create", "--yes", "--quiet", "--channel", "conda-forge", `nodejs=${major}`, "--prefix"];
  return join(
    cached(`node-${major}`, (folder) => run("micromamba", [...create, folder])),
    "bin",
  );
}

/**
 * The folder with `npm` and `npx` of this major version.
 * @param {number} major
 * @returns {string}
 */
export function npmFolder(major) {
  const install = ["install", "--no-audit", "--no-fund", "--loglevel", "error", `npm@${major}`, "--prefix"];
  return join(
    cached(`npm-${major}`, (folder) => run("npm", [...install, folder])),
    "node_modules/.bin",
  );
}
