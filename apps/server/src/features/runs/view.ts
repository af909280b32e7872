import { decidesFor, type Grant, isoTime, type RunStanding } from "@sayso/protocol";
import type { Run } from "@sayso/protocol/api";
import type { Core } from "../../core/core.ts";
import { isDue, requestUrl } from "../../core/requests/lifecycle.ts";
import { isOver, runUrl } from "../../core/runs/lifecycle.ts";
import { runSummary, seenAt } from "../../core/runs/summary.ts";
import { isoTimeOrNull } from "../../http/times.ts";
import type { RequestRow } from "../../stores/requests.ts";
import type { RunRow } from "../../stores/runs.ts";

const REQUESTS_LISTED = 100;

function requestsOf({ stores, clock }: Core, run: RunRow, state: RequestRow["state"]): RequestRow[] {
  return stores.requests.openInRun(run.id).filter((request) => request.state === state && !isDue(request, clock()));
}

export function runView(core: Core, grant: Grant, run: RunRow): Run {
  const { stores } = core;
  const summary = runSummary(core, run);
  const { allow = 0, deny = 0, hold = 0 } = stores.runs.countCalls(run);
  return {
    ...summary,
    agent: { id: run.agentId, name: stores.agents.get(run.agentId).name },
    taskErased: run.taskIndex !== null && summary.task === null,
    seenAt: isoTime(seenAt(core, run)),
    endedAt: isoTimeOrNull(run.endedAt),
    exitCode: run.exitCode,
    stop: run.stoppedBy ? { person: stores.people.named(run.stoppedBy), at: isoTime(run.stoppedAt ?? 0) } : null,
    calls: { allowed: allow, denied: deny, held: hold },
    pendingRequests: requestsOf(core, run, "pending").length,
    unusedApprovals: requestsOf(core, run, "approved").length,
    canStop: decidesFor(grant, run.agentId) && !isOver(run),
  };
}

export function runStanding(core: Core, run: RunRow): RunStanding {
  const waiting = requestsOf(core, run, "pending")
    .slice(0, REQUESTS_LISTED)
    .map(({ id, server, tool, expiresAt }) => ({
      ...{ id, server, tool },
      url: requestUrl(core, id),
      expiresAt: isoTime(expiresAt),
    }));
  const approved = requestsOf(core, run, "approved")
    .slice(0, REQUESTS_LISTED)
    .map(({ id }) => id);
  return { id: run.id, url: runUrl(core, run.id), stopped: run.stoppedAt !== null, waiting, approved };
}
