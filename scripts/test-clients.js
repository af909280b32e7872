// Installs the agent clients, then runs their tests with no network. Arguments go to vitest, and may name a --config.
import { installClients } from "./agent-clients.js";
import { run } from "./run.js";

const args = process.argv.slice(2);
const config = args.includes("--config") ? [] : ["--config", "packages/e2e/clients/vitest.config.ts"];
const vitest = [process.execPath, "node_modules/vitest/vitest.mjs", "run", ...config, ...args];

installClients();
run(process.execPath, ["scripts/offline.js", ...vitest], { stdout: true });
