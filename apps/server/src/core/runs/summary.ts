import { isoTime, RUN_REPORT_SECONDS } from "@sayso/protocol";
import type { RunState, RunSummary } from "@sayso/protocol/api";
import type { RunRow } from "../../stores/runs.ts";
import type { Core } from "../core.ts";

const SILENT_AFTER_MS = 6 * RUN_REPORT_SECONDS * 1000;
const IDLE_AFTER_MS = 10 * 60_000;

export function seenAt({ stores }: Core, run: RunRow): number {
  return Math.max(run.reportedAt ?? run.startedAt, stores.runs.lastCallTime(run) ?? 0);
}

function stateOf(core: Core, run: RunRow): RunState {
  if (run.stoppedAt !== null) return "stopped";
  if (run.endedAt !== null) return "ended";
  const unheardMs = core.clock() - seenAt(core, run);
  if (run.reportedAt === null) return unheardMs > IDLE_AFTER_MS ? "idle" : "running";
  return unheardMs > SILENT_AFTER_MS ? "silent" : "running";
}

export function runSummary(core: Core, run: RunRow): RunSummary {
  const { id, client, repository, branch, jobName, jobUrl } = run;
  return {
    ...{ id, client, repository, branch },
    state: stateOf(core, run),
    task: core.stores.runs.readRemark(run.taskIndex),
    job: jobUrl === null ? null : { name: jobName, url: jobUrl },
    startedAt: isoTime(run.startedAt),
  };
}
