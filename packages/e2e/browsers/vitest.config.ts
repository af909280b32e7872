import { defineConfig } from "vitest/config";
import shared from "../../../vitest.config.ts";

// Apart from `npm test`, since it needs Firefox, WebKitGTK and their drivers.
export default defineConfig({ test: { ...shared.test, include: ["packages/e2e/browsers/*.test.ts"], maxWorkers: 1 } });
