import { defineConfig } from "vitest/config";
import shared from "../../../vitest.config.ts";

// Apart from `npm test`, since it downloads a client of over 300 MB.
export default defineConfig({
  test: { ...shared.test, include: ["packages/e2e/clients/*.test.ts"] },
});
