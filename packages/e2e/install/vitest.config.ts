import { defineConfig } from "vitest/config";
import shared from "../../../vitest.config.ts";

// Apart from `npm test`, since it needs the registry and builds Sayso several times.
export default defineConfig({
  test: { ...shared.test, include: ["packages/e2e/install/*.test.ts"], testTimeout: 3_600_000 },
});
