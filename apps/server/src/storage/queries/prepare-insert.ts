import { getTableColumns, type Placeholder, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "../database.ts";

/** An insert of whole rows whose columns need no conversion, for the path that every decision takes. */
export function prepareInsert<Table extends SQLiteTable>(
  db: Database,
  table: Table,
): (row: Table["$inferSelect"]) => void {
  const columns = Object.keys(getTableColumns(table));
  const placeholders: Record<string, Placeholder> = Object.fromEntries(
    columns.map((name) => [name, sql.placeholder(name)]),
  );
  const statement = db.$client.prepare(
    db
      .insert(table as SQLiteTable)
      .values(placeholders)
      .toSQL().sql,
  );
  return (row) => void statement.run(...columns.map((name) => row[name]));
}
