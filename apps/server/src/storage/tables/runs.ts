import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const runs = sqliteTable(
  "runs",
  {
    index: integer("idx").primaryKey(),
    id: text("id").notNull().unique(),
    agentId: text("agent_id").notNull(),
    client: text("client"),
    taskIndex: integer("task_idx"),
    repository: text("repository"),
    branch: text("branch"),
    jobName: text("job_name"),
    jobUrl: text("job_url"),
    startedAt: integer("started_at").notNull(),
    reportedAt: integer("reported_at"),
    endedAt: integer("ended_at"),
    exitCode: integer("exit_code"),
    stoppedAt: integer("stopped_at"),
    stoppedBy: text("stopped_by"),
  },
  (table) => [index("runs_by_agent").on(table.agentId)],
);

/** The decisions and holds of each run. A hold belongs to every run that joined its request. */
export const runCalls = sqliteTable(
  "run_calls",
  { runIndex: integer("run_idx").notNull(), index: integer("idx").notNull() },
  (table) => [primaryKey({ columns: [table.runIndex, table.index] }), index("run_calls_by_entry").on(table.index)],
);

/** Text that quotes a call. Rows are only appended or overwritten where they lie, so that erasing leaves no copy. */
export const remarks = sqliteTable("remarks", {
  index: integer("idx").primaryKey(),
  time: integer("time").notNull(),
  text: text("text").notNull(),
});
