// Bundles the two programs, and each command on its own, so that a command loads only what it uses.
import { chmodSync, copyFileSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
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
    "commands/run/relay": join(source, "run/relay/main.ts"),
    "commands/run/keeper": join(source, "run/sandbox/keeper.ts"),
  },
});

// The sandbox library is an ES module that asks where it lies, and has a helper program for each processor.
await build({
  ...options,
  entryPoints: { "commands/run/warden": join(source, "run/sandbox/warden.ts") },
  define: { "import.meta.url": "moduleUrl" },
  banner: { js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
});
const vendor = join(source, "../node_modules/@anthropic-ai/sandbox-runtime/vendor");
copyFileSync(
  join(vendor, "java-proxy-agent/srt-proxy-agent.jar"),
  join(root, "dist/commands/run/java-proxy-agent.jar"),
);
for (const arch of ["x64", "arm64"]) {
  const helper = join(vendor, "seccomp", arch, "apply-seccomp");
  const copy = join(root, "dist/commands/run", `apply-seccomp-${arch}`);
  copyFileSync(helper, copy);
  chmodSync(copy, 0o755);
}
