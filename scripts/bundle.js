// Bundles the two programs, and each command on its own, so that a command loads only what it uses.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { root, SQLITE_ALIAS } from "./run.js";

const source = join(root, "apps/cli/src");
const commands = readdirSync(source).filter((name) => name !== "hook" && existsSync(join(source, name, "command.ts")));

/** @type {import("esbuild").BuildOptions} */
const options = {
  outdir: join(root, "dist"),
  outExtension: { ".js": ".cjs" },
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20.19",
  mainFields: ["module", "main"],
  alias: SQLITE_ALIAS,
  external: ["bufferutil", "utf-8-validate"],
  define: { SAYSO_VERSION: JSON.stringify(JSON.parse(readFileSync(join(root, "package.json"), "utf8")).version) },
  logLevel: "warning",
};

/**
 * A hook pays for every byte on every tool call. It never opens a WebSocket, and seldom needs RE2 or zod.
 * @type {import("esbuild").Plugin}
 */
const lean = {
  name: "lean",
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/stream\.ts$/ }, ({ path }) => ({ path, external: true }));
    onResolve({ filter: /^re2js$/ }, () => ({ path: "./commands/hook/re2js.cjs", external: true }));
    // jsonc-parser's formatter fills tables of 1,200 strings when it loads, used or not.
    onResolve({ filter: /^\.\/string-intern(\.js)?$/ }, ({ resolveDir }) => ({
      path: join(resolveDir, "string-intern.js"),
      sideEffects: false,
    }));
    onResolve({ filter: /^zod\/mini$/ }, ({ kind }) =>
      kind === "require-call"
        ? { path: "./commands/hook/zod.cjs", external: true }
        : { path: join(source, "hook/deferred-zod.ts"), sideEffects: false },
    );
  },
};

rmSync(join(root, "dist/commands"), { recursive: true, force: true });
await Promise.all([
  build({
    ...options,
    entryPoints: {
      "sayso-mcp": join(source, "sayso-mcp.ts"),
      ...Object.fromEntries(commands.map((name) => [`commands/${name}`, join(source, name, "command.ts")])),
      "commands/hook/install": join(source, "hook/install.ts"),
      "commands/hook/re2js": createRequire(join(root, "packages/mandate/package.json")).resolve("re2js"),
      "commands/hook/zod": createRequire(join(source, "..", "package.json")).resolve("zod/mini"),
    },
  }),
  build({
    ...options,
    entryPoints: {
      sayso: join(source, "sayso.ts"),
      "commands/hook/handle": join(source, "hook/handle.ts"),
    },
    plugins: [lean],
    minify: true,
    // The global `performance` loads ten of Node's modules.
    define: { ...options.define, "performance.now": "millisecondsRunning" },
    banner: { js: '"use strict";const millisecondsRunning=()=>process.uptime()*1000;' },
    legalComments: "none",
    // A schema that uses more of zod needs a line in deferred-zod.ts.
    logOverride: { "import-is-undefined": "error" },
  }),
]);
