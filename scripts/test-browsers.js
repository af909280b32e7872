// Runs the Firefox and WebKit tests on a virtual screen, with no network. Arguments go to vitest.
import { run } from "./run.js";

const config = ["--config", "packages/e2e/browsers/vitest.config.ts"];
const vitest = [process.execPath, "node_modules/vitest/vitest.mjs", "run", ...config, ...process.argv.slice(2)];

run(process.execPath, ["scripts/offline.js", "xvfb-run", "--auto-servernum", ...vitest], { stdout: true });
