import { findBrowser, installBrowser } from "./browser.js";
import { pythonFolders } from "./python.js";
import { run } from "./run.js";

if (!findBrowser()) installBrowser();
if (!pythonFolders())
  console.error("The Python tests are skipped. They need micromamba, to fetch Python and its frameworks.");
run(process.execPath, ["node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2)], { stdout: true });
