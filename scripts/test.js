import { findBrowser, installBrowser } from "./browser.js";
import { run } from "./run.js";

if (!findBrowser()) installBrowser();
run(process.execPath, ["node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2)], { stdout: true });
