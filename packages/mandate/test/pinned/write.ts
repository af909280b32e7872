// Writes a language's pinned verdicts, as given by a checkout of the release that froze it:
//   node scripts/generate.js packages/mandate/test/pinned/write.ts LANGUAGE CHECKOUT
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pinPath, pinsOf } from "./pins.ts";

const [language, checkout] = process.argv.slice(2);
const require = createRequire(import.meta.url);
const outfile = resolve("node_modules/.cache/sayso/pinned-evaluator.cjs");
const entryPoints = [resolve(checkout, "packages/mandate/src/index.ts")];
require("esbuild").buildSync({ entryPoints, outfile, bundle: true, platform: "node", mainFields: ["module", "main"] });

for (const [name, lines] of Object.entries(pinsOf(require(outfile), Number(language)))) {
  writeFileSync(pinPath(language, `${name}.txt`), `${lines().join("\n")}\n`);
}
