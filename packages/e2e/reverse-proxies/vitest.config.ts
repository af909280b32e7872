import { defineConfig } from "vitest/config";
import shared from "../../../vitest.config.ts";

// Apart from `npm test`, since it needs `caddy` and `nginx` on PATH and outwaits their timeouts.
export default defineConfig({
  test: {
    ...shared.test,
    include: ["packages/e2e/reverse-proxies/*.test.ts"],
    globalSetup: "packages/e2e/reverse-proxies/certificate.ts",
    testTimeout: 300_000,
  },
});
