import { type Grant, type RunReport, SaysoError } from "@sayso/protocol";
import { noSuchRun, type RunRow } from "../../stores/runs.ts";
import type { AgentState } from "../access/agent-state.ts";
import { maySee, requireDecider } from "../access/rights.ts";
import type { SignedIn } from "../access/sign-ins.ts";
import type { Core } from "../core.ts";
import { namedSubject } from "../log/notices.ts";
import { changeRequest, closeRequest } from "../requests/lifecycle.ts";
import { wakeRequest } from "../requests/waiters.ts";

export function isOver({ endedAt, stoppedAt }: RunRow): boolean {
  return endedAt !== null || stoppedAt !== null;
}

export function runUrl({ publicUrl }: Core, runId: string): string {
  return `${publicUrl}/runs/${runId}`;
}

export function runSubject({ stores }: Core, { id, agentId }: RunRow): string {
  return namedSubject(stores.agents.get(agentId).name, id);
}

export function getVisibleRun({ stores }: Core, grant: Grant, id: string): RunRow {
  const run = stores.runs.find(id);
  if (!run || !maySee(grant, run.agentId)) throw noSuchRun();
  return run;
}

function findOwnRun({ stores }: Core, agent: AgentState, id: string): RunRow | undefined {
  const run = stores.runs.find(id);
  if (run && run.agentId !== agent.id) throw new SaysoError("conflict", "This run id is taken. Make a new one.");
  return run;
}

/** A run is new until it is first heard of, and gets no more answers once it is over. */
export function requireOpenRun(core: Core, agent: AgentState, id: string): void {
  const run = findOwnRun(core, agent, id);
  if (!run || !isOver(run)) return;
  const why = run.stoppedBy ? `${core.stores.people.named(run.stoppedBy).name} stopped this run` : "This run has ended";
  throw new SaysoError("run_stopped", `${why}. Nothing more runs in it, so end your work now.`);
}

// Each of those below runs within a write job.

/** `index` is a decision's or a hold's. */
export function addToRun({ stores }: Core, agentId: string, id: string, index: number, now: number): void {
  stores.runs.addCall(stores.runs.find(id) ?? stores.runs.insert({ id, agentId, startedAt: now }), index);
}

export function recordReport(core: Core, agent: AgentState, id: string, report: RunReport): RunRow {
  const { runs } = core.stores;
  const now = core.clock();
  const known = findOwnRun(core, agent, id);
  if (!known && agent.frozen) throw new SaysoError("frozen", "This agent is frozen, so it cannot start a run.");
  const run = known ?? runs.insert({ id, agentId: agent.id, startedAt: now });
  if (run.endedAt !== null) return run;
  const { client = null, task, repository = null, branch = null, job, exitCode } = report;
  const reported = runs.update(run, {
    client: run.client ?? client,
    taskIndex: run.taskIndex ?? (task ? runs.insertRemark(task, now) : null),
    repository: run.repository ?? repository,
    branch: run.branch ?? branch,
    ...(run.jobUrl === null && job && { jobName: job.name ?? null, jobUrl: job.url }),
    ...(exitCode !== undefined && { exitCode, endedAt: now }),
    reportedAt: report.unwatched ? run.reportedAt : now,
  });
  if (exitCode !== undefined) core.events.announce("runEnded", { run: reported });
  core.events.changed("requests");
  return reported;
}

/** Ends the run's requests and unused approvals too, apart from any that another run has also asked for. */
export function stopRun(core: Core, person: SignedIn, id: string): RunRow {
  const { stores, log, events } = core;
  const now = core.clock();
  const run = getVisibleRun(core, person.grant, id);
  requireDecider(person.grant, run.agentId);
  if (run.stoppedAt !== null) return run;
  if (run.endedAt !== null) throw new SaysoError("conflict", "This run has already ended.");
  const stopped = stores.runs.update(run, { stoppedAt: now, stoppedBy: person.id });
  log.append({ type: "notice", by: person.id, event: "run_stopped", subject: runSubject(core, run) }, now);
  for (const request of stores.requests.openInRun(id)) {
    const other = stores.runs.withCall(request.index).findLast(({ stoppedAt }) => stoppedAt === null);
    if (other) changeRequest(core, request, { runId: other.id });
    else closeRequest(core, request, "revoked", now);
    wakeRequest(core, request.id);
  }
  events.changed("requests");
  return stopped;
}
