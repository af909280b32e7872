// The outside programs that tests use. Each is fetched once, into a cache outside the checkout.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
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
  return condaFolder(`node-${major}`, [`nodejs=${major}`]);
}

/**
 * The folder with the programs of these conda-forge packages, through micromamba.
 * @param {string} name
 * @param {string[]} packages
 * @returns {string}
 */
export function condaFolder(name, packages) {
  const create = ["create", "--yes", "--quiet", "--channel", "conda-forge", ...packages, "--prefix"];
  return join(
    cached(name, (folder) => run("micromamba", [...create, folder])),
    "bin",
  );
}

/**
 * The folder with the programs of an npm package.
 * @param {string} name
 * @param {string | number} version
 * @returns {string}
 */
export function programsOf(name, version) {
  const install = ["install", "--no-audit", "--no-fund", "--loglevel", "error", `${name}@${version}`, "--prefix"];
  return join(
    cached(`${basename(name)}-${version}`, (folder) => run("npm", [...install, folder])),
    "node_modules/.bin",
  );
}
