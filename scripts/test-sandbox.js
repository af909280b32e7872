// Fetches the Node versions that the tests need, then runs them with no network. Arguments go to vitest.
import { run } from "./run.js";
import { nodeFolder } from "./toolchains.js";

const vitest = ["node_modules/vitest/vitest.mjs", "run", "--config", "packages/e2e/sandbox/vitest.config.ts"];

for (const major of [20, 24]) nodeFolder(major);
run(process.execPath, ["scripts/offline.js", process.execPath, ...vitest, ...process.argv.slice(2)], { stdout: true });
