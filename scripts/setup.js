// Installs and builds, each only when its inputs changed. It runs before anything is installed, so it uses Node alone.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { manifest, root, run } from "./run.js";

const NOT_BUILD_INPUT = new Set(["node_modules", "dist", "test", "__pycache__", "testkit", "e2e", "bench"]);

/**
 * @param {string} folder
 * @returns {string[]}
 */
function buildInputsIn(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !NOT_BUILD_INPUT.has(name))
    .flatMap((item) => (item.isDirectory() ? buildInputsIn(join(folder, item.name)) : [join(folder, item.name)]));
}

/**
 * @param {string} stampFile
 * @param {string[]} inputs
 * @param {() => void} step
 * @returns {void}
 */
function whenChanged(stampFile, inputs, step) {
  const hash = createHash("sha256").update(`${process.platform} ${process.arch} ${process.versions.modules}`);
  for (const file of inputs) hash.update(file).update(readFileSync(join(root, file)));
  const digest = hash.digest("hex");
  const stamp = join(root, stampFile);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  step();
  writeFileSync(stamp, digest);
}

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Sayso needs Node 20.19 or later, and this is ${process.version}.`);
  process.exit(1);
}

// npm hands its own flags down, so `npm install --global GIT_URL` or `npm pack --dry-run` would reach this install too.
const PLAIN_INSTALL = {
  CI: "true",
  npm_config_global: "false",
  npm_config_location: "project",
  npm_config_dry_run: "false",
};

whenChanged("node_modules/.sayso-installed", ["pnpm-lock.yaml", "pnpm-workspace.yaml"], () => {
  // From Node-API 10 on, the service uses a SQLite that comes with its binaries (apps/server/src/storage/sqlite.ts).
  const needsScripts = Number(process.versions.napi) < 10;
  const slow = " If SQLite's binary cannot be downloaded, compiling it takes about two minutes.";
  console.error(`Installing.${needsScripts ? slow : ""}`);
  const flags = ["--frozen-lockfile", "--prod=false", `--ignore-scripts=${!needsScripts}`];
  run("npx", ["--yes", manifest.packageManager, "install", ...flags], { env: PLAIN_INSTALL });
});

whenChanged(
  "dist/.built",
  [
    "pnpm-lock.yaml",
    "package.json",
    "tsconfig.json",
    ...["apps", "packages", "python/sayso", "scripts"].flatMap(buildInputsIn),
  ],
  () => {
    console.error("Building.");
    run(process.execPath, ["scripts/bundle.js"]);
    run(process.execPath, ["scripts/browser-support.js", "apps/web/tsconfig.json", "apps/web/worker/tsconfig.json"]);
    run(process.execPath, ["node_modules/vite/bin/vite.js", "build", "apps/web", "--logLevel", "warn"]);
    run(process.execPath, ["scripts/package.js"]);
  },
);
