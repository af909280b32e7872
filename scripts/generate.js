// Runs a generator that is written in TypeScript, from the repository's root: node scripts/generate.js FILE [ARGUMENTS]
import { join } from "node:path";
import { build } from "esbuild";
import { root, run, SQLITE_ALIAS } from "./run.js";

const [file = "", ...args] = process.argv.slice(2);
// As deep as packages/testkit/src, whose files find dist/ and migrations/ from where they are.
const outfile = join(root, "node_modules/.cache/sayso/generator.mjs");

await build({
  entryPoints: [join(root, file)],
  outfile,
  bundle: true,
  platform: "node",
  format: "esm",
  mainFields: ["module", "main"],
  alias: SQLITE_ALIAS,
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
});
run(process.execPath, [outfile, ...args], { stdout: true });
