import { defineConfig } from "vitest/config";
import { findBrowser } from "./scripts/browser.js";

export default defineConfig({
  test: {
    include: ["{apps,packages}/*/test/**/*.test.ts"],
    setupFiles: ["packages/testkit/src/test-setup.ts"],
    env: { CHROME_PATH: findBrowser() ?? "" },
    maxWorkers: "100%",
    // Generous, since they only end a hang: no test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
  },
});
