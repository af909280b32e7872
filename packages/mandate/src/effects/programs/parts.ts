import type { Reading, Usage } from "../usage.ts";

export const LOOKS: Usage = { does: "read", operands: "text*" };
export const BUILDS: Usage = { does: "build", open: true };
export const RUNS: Usage = { does: "run", open: true };
export const ALSO_RUNS: Usage = { also: "run" };
export const PUBLISHES: Usage = { does: "publish" };
export const SIGNS_IN: Usage = { does: "change-secret" };
export const CONFIGURES: Usage = { does: "configure" };
export const ADDS: Usage = { does: "add-package", open: true };
/** With no package named, it installs those that the project lists. */
export const INSTALLS: Usage = { ...ADDS, alone: { does: "install" } };
/** Its first operand is a task of the project, and the others go to that task. */
export const RUNS_TASK: Usage = { does: "nothing", open: true, operands: "task any*", alone: LOOKS };
export const RUNS_TASKS: Usage = { ...RUNS_TASK, operands: "task*", alone: BUILDS };
/** It runs a program of the project's packages. */
export const RUNS_TOOL: Usage = { does: "nothing", open: true, operands: "tool" };
/** With no script, it runs what it is fed. */
export const RUNS_SCRIPT: Usage = { does: "nothing", open: true, operands: "script any*", alone: RUNS };
export const RUNS_CODE: Usage = { does: "run", operands: "any*" };

/** Whether it hands the files that it finds, or is fed, to `rm`. */
export const runsRm = ({ inner }: Reading): boolean =>
  inner.some((words) => Array.isArray(words) && /(^|\/)rm$/.test(words[0]?.text ?? ""));
