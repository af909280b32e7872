import { defineConfig } from "vitest/config";
import shared from "../../../vitest.config.ts";

// Apart from `npm test`, since it downloads 1.4 GB of clients.
export default defineConfig({
  test: { ...shared.test, include: ["packages/e2e/clients/*.test.ts"] },
});
