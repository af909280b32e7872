import { defineConfig } from "vitest/config";
import shared from "../../../vitest.config.ts";

// Run by scripts/offline.js, whose network has only made-up hosts.
export default defineConfig({
  test: { ...shared.test, include: ["packages/e2e/sandbox/*.test.ts"] },
});
