import { defineConfig } from "drizzle-kit";

export default defineConfig({ dialect: "sqlite", schema: "apps/server/src/storage/tables/*.ts", out: "migrations" });
