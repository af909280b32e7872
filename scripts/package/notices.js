// Bundling drops the licence files of the packages inside, so they are gathered here.
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { root } from "../run.js";

/**
 * @param {string} name
 * @param {string} dependent
 * @returns {string}
 */
function folderOf(name, dependent) {
  const searched = createRequire(join(dependent, "package.json")).resolve.paths("package") ?? [];
  const folder = searched.map((modules) => join(modules, name)).find(existsSync);
  if (!folder) throw new Error(`${name}, which ${dependent} needs, is not installed.`);
  return realpathSync(folder);
}

/**
 * The licences of all that the given workspace folders depend on.
 * @param {string[]} apps
 * @param {string[]} leftOut Packages that are not bundled.
 * @returns {string}
 */
export function noticesFor(apps, leftOut) {
  const folders = new Set(apps.map((app) => join(root, app)));
  const notices = new Set();
  for (const folder of folders) {
    const {
      name,
      version,
      license,
      author,
      dependencies = {},
    } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    for (const needed of Object.keys(dependencies))
      if (!leftOut.includes(needed)) folders.add(folderOf(needed, folder));
    if (name.startsWith("@sayso/")) continue;
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((item) => item.isFile() && /^(licen[cs]e|copying|notice)/i.test(item.name))
      .map((item) => readFileSync(join(folder, item.name), "utf8").trim());
    const text =
      texts.join("\n\n") || `By ${author?.name ?? author ?? "its authors"}. The package has no licence file.`;
    notices.add(`${name} ${version} (${license ?? "see below"})\n\n${text}`);
  }
  const heading = "Sayso's programs and web app are bundled from these packages, each under its own licence.";
  return `${[heading, ...[...notices].sort()].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
