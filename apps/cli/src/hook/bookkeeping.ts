/**
 * Tools that only read or change the conversation's own state. The hook gives no decision on them, so Claude Code
 * treats them as it would without Sayso. Any tool that is not listed here, a new one included, is judged.
 */
export const BOOKKEEPING_TOOLS: ReadonlySet<string> = new Set([
  "AskUserQuestion",
  "BashOutput",
  "CronList",
  "EnterPlanMode",
  "ExitPlanMode",
  "ListAgents",
  "ListMcpResourcesTool",
  "ReportFindings",
  "StructuredOutput",
  "TaskCreate",
  "TaskGet",
  "TaskList",
  "TaskOutput",
  "TaskUpdate",
  "TodoWrite",
  "ToolSearch",
]);
