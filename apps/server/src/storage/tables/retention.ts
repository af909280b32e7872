import { integer, sqliteTable } from "drizzle-orm/sqlite-core";

/** At most one row. Without it, arguments are kept for ever. */
export const retention = sqliteTable("retention", {
  id: integer("id").primaryKey(),
  keepDays: integer("keep_days").notNull(),
});
