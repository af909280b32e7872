// Bundles the two programs, and each command on its own, so that a command loads only what it uses.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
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

rmSync(join(root, "dist/commands"), { recursive: true, force: true });
await build({
  ...options,
  entryPoints: {
    sayso: join(source, "sayso.ts"),
    "sayso-mcp": join(source, "sayso-mcp.ts"),
    ...Object.fromEntries(commands.map((name) => [`commands/${name}`, join(source, name, "command.ts")])),
    "commands/serve/worker": join(root, "apps/server/src/worker.ts"),
    "commands/login/renew": join(source, "login/renew.ts"),
    "commands/hook/install": join(source, "hook/install.ts"),
    "commands/hook/start": join(source, "gate/start.ts"),
  },
});
