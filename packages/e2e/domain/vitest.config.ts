import { defineConfig } from "vitest/config";
import shared from "../../../vitest.config.ts";

// Apart from `npm test`, since it needs Pebble and a network namespace of its own.
export default defineConfig({ test: { ...shared.test, include: ["packages/e2e/domain/*.test.ts"] } });
