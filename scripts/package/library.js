// Builds `sayso/client` and the adapters for frameworks, with their types.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { build } from "esbuild";
import { manifest, root, run } from "../run.js";

const output = join(root, "dist/library");
const ENTRIES = {
  client: "packages/client/src/library/index.ts",
  langchain: "packages/client/src/langchain/index.ts",
  "openai-agents": "packages/client/src/openai-agents/index.ts",
  ai: "packages/client/src/ai/index.ts",
  "claude-agent-sdk": "apps/cli/src/claude-agent-sdk/index.ts",
};
const PUBLIC_TYPES = "packages/client/src/library/types.ts";
const PEERS = Object.keys(manifest.peerDependencies);

/**
 * Copies the declarations that the entries reach, and no others.
 * @param {string} from
 * @returns {void}
 */
function copyDeclarations(from) {
  const files = new Set(Object.values(ENTRIES));
  for (const file of files) {
    const declaration = file.replace(/\.ts$/, ".d.ts");
    const toPublicTypes = JSON.stringify(`./${posix.relative(posix.dirname(file), PUBLIC_TYPES)}`);
    const text = readFileSync(join(from, declaration), "utf8").replaceAll('"@sayso/client/types"', toPublicTypes);
    for (const [, name = ""] of text.replace(/\/\*[\s\S]*?\*\//g, "").matchAll(/(?:from |import\()"([^"]+)"/g)) {
      if (name.startsWith(".")) files.add(posix.join(posix.dirname(file), name));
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
    absWorkingDir: root,
    outdir: output,
    define: { SAYSO_VERSION: JSON.stringify(manifest.version) },
    bundle: true,
    // The entries share one copy of each class.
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
  const files = Object.values(ENTRIES).map((entry) => join(root, entry));
  const project = { extends: join(root, "tsconfig.json"), compilerOptions, include: [], files };
  try {
    writeFileSync(join(scratch, "tsconfig.json"), JSON.stringify(project));
    run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", scratch]);
    copyDeclarations(scratch);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
