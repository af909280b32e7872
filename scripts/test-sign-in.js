// Runs `sayso-mcp login` through the official MCP conformance suite, which needs a newer Node than Sayso does.
import { join } from "node:path";
import { run } from "./run.js";
import { nodeFolder, programsOf } from "./toolchains.js";

const suite = join(programsOf("@modelcontextprotocol/conformance", "0.2.0-alpha.12"), "conformance");
run(
  process.execPath,
  ["node_modules/vitest/vitest.mjs", "run", "apps/cli/test/login/conformance", ...process.argv.slice(2)],
  {
    env: { SAYSO_CONFORMANCE: `"${join(nodeFolder(24), "node")}" "${suite}"` },
    stdout: true,
  },
);
