// Builds `sayso/client` and `sayso/langchain`, with their types.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { build } from "esbuild";
import { manifest, root, run } from "../run.js";

const source = join(root, "packages/client/src");
const output = join(root, "dist/library");
const ENTRIES = { client: join(source, "library/index.ts"), langchain: join(source, "langchain/index.ts") };
const PEERS = Object.keys(manifest.peerDependencies);

/**
 * Copies the declarations that the entries reach, and no others.
 * @param {string} from
 * @returns {void}
 */
function copyDeclarations(from) {
  const files = new Set(Object.values(ENTRIES).map((entry) => relative(source, entry)));
  for (const file of files) {
    const declaration = file.replace(/\.ts$/, ".d.ts");
    const text = readFileSync(join(from, relative(root, source), declaration), "utf8");
    for (const [, name = ""] of text.replace(/\/\*[\s\S]*?\*\//g, "").matchAll(/(?:from |import\()"([^"]+)"/g)) {
      if (name.startsWith(".")) files.add(join(dirname(file), name));
      else if (!PEERS.some((peer) => `${name}/`.startsWith(`${peer}/`))) {
        throw new Error(`The public types in ${file} need ${name}, which a user of the package does not have.`);
      }
    }
    const copy = join(output, "types", declaration);
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, text.replace(/("\.[^"]*)\.ts"/g, '$1.js"'));
  }
}

/** @returns {Promise<void>} */
export async function buildLibrary() {
  rmSync(output, { recursive: true, force: true });
  await build({
    entryPoints: ENTRIES,
    outdir: output,
    define: { SAYSO_VERSION: JSON.stringify(manifest.version) },
    bundle: true,
    // Both entries share one copy of each class.
    splitting: true,
    platform: "node",
    format: "esm",
    target: "node20.19",
    // The CommonJS build of jsonc-parser loads its parts in a way that cannot be bundled.
    mainFields: ["module", "main"],
    external: [...PEERS, "bufferutil", "utf-8-validate"],
    // For the CommonJS packages inside.
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
    logLevel: "warning",
  });

  const scratch = mkdtempSync(join(root, "dist/.types-"));
  const compilerOptions = {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: root,
    outDir: scratch,
  };
  const project = { extends: join(root, "tsconfig.json"), compilerOptions, include: [], files: Object.values(ENTRIES) };
  try {
    writeFileSync(join(scratch, "tsconfig.json"), JSON.stringify(project));
    run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", scratch]);
    copyDeclarations(scratch);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
