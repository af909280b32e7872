import { integer, sqliteTable } from "drizzle-orm/sqlite-core";

/** One row: the log index from which decisions have yet to reach the collector. */
export const telemetry = sqliteTable("telemetry", {
  id: integer("id").primaryKey(),
  next: integer("next").notNull(),
});
