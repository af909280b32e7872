import { SaysoError } from "@sayso/protocol";
import { writeAs } from "../../core/access/actors.ts";
import type { SignedIn } from "../../core/access/sign-ins.ts";
import { runSubject } from "../../core/runs/lifecycle.ts";
import type { Erasable } from "../../stores/retention.ts";
import { noSuchRun } from "../../stores/runs.ts";
import type { RetentionService } from "./service.ts";

const DAY_MS = 24 * 3600 * 1000;
/** What one transaction erases at most, since decisions wait behind it. */
const BATCH = { rows: 2000, bytes: 8 * 2 ** 20 };

/** Erases a decision's call wherever it occurs, and the edits that approvers made of it. Gives how many entries had one. */
export function eraseCall(service: RetentionService, index: number, person: SignedIn): Promise<number> {
  const { stores, log, events } = service;
  const by = person.id;
  return writeAs(service, person, () => {
    const { tool, callHash } = stores.decisions.get(index, undefined);
    if (stores.retention.isAwaited(callHash)) {
      throw new SaysoError("conflict", "This call still has an open request. Deny it first, then erase it.");
    }
    let erased = 0;
    // Grows as edits and retries are found.
    const hashes = new Set([callHash]);
    for (const hash of hashes) {
      const rows = stores.retention.erasableWithHash(tool, hash);
      const edits = stores.retention.editIndexesWithHash(hash).filter((edit) => stores.retention.blankCall(edit));
      for (const row of rows) {
        for (const related of relatedHashes(service, row)) hashes.add(related);
        stores.retention.blankCall(row.index);
        eraseUnusedEdits(service, row);
        eraseRemarksOn(service, row);
      }
      if (rows.length + edits.length > 0)
        log.append({ type: "erasure", by, scope: { callHash: hash } }, service.clock());
      erased += rows.length;
    }
    events.changed("requests");
    return erased;
  });
}

/** The edit that ran in a call's place, and the held call or the retry that differs from it only in what has no effect. */
function relatedHashes({ stores }: RetentionService, { cause, requestId }: Erasable): string[] {
  if (requestId === null) return [];
  const { callHash, editHash, state, closedIndex } = stores.requests.get(requestId);
  const retry = state === "used" && closedIndex !== null ? [stores.decisions.get(closedIndex, undefined).callHash] : [];
  const alike = [callHash, ...retry].filter((hash) => !stores.retention.isAwaited(hash));
  return cause === "approval" && editHash ? [...alike, editHash] : alike;
}

/** What the agent said of a call, and the task that led to it, may well quote its arguments. */
function eraseRemarksOn({ stores }: RetentionService, { index, requestId }: Erasable): void {
  const request = requestId === null ? null : stores.requests.get(requestId);
  if (request) for (const remark of [request.saidIndex, request.outsideIndex]) stores.retention.blankRemark(remark);
  for (const run of stores.runs.withCall(index)) stores.retention.blankRemark(run.taskIndex);
}

/** Gives 1 if the run had a task, and otherwise 0. */
export function eraseTask(service: RetentionService, runId: string, person: SignedIn): Promise<number> {
  const { stores, log, events } = service;
  return writeAs(service, person, () => {
    const run = stores.runs.find(runId);
    if (!run) throw noSuchRun();
    if (!stores.retention.blankRemark(run.taskIndex)) return 0;
    log.append(
      { type: "notice", by: person.id, event: "task_erased", subject: runSubject(service, run) },
      service.clock(),
    );
    events.changed("requests");
    return 1;
  });
}

/** Erases in batches, each with its own log entry. `by` is `null` for the retention setting. */
export async function eraseOlderThan(service: RetentionService, days: number, by: string | null): Promise<number> {
  const cutoff = service.clock() - days * DAY_MS;
  const { stores, writer, stopping } = service;
  let erased = 0;
  for (let from = 0; !stopping.aborted && stores.retention.erasableBefore(cutoff, from, 1).length > 0; ) {
    const batch = await writer.write(() =>
      eraseBatch(service, stores.retention.erasableBefore(cutoff, from, BATCH.rows), by),
    );
    erased += batch.erased;
    from = batch.beforeIndex;
  }
  for (let more = true; more && !stopping.aborted; ) {
    more = await writer.write(() => stores.retention.blankRemarksBefore(cutoff, BATCH.rows) === BATCH.rows);
  }
  for (let freeing = erased > 0; freeing && !stopping.aborted; ) {
    freeing = await writer.write(() => stores.retention.deleteOldestBlanks(BATCH));
  }
  return erased;
}

function eraseBatch(
  service: RetentionService,
  rows: Erasable[],
  by: string | null,
): { erased: number; beforeIndex: number } {
  const { stores, log, events } = service;
  let [erased, bytes, beforeIndex] = [0, 0, 0];
  for (const row of rows) {
    const editIndex = row.cause === "approval" && row.requestId ? stores.requests.get(row.requestId).editIndex : null;
    if (editIndex !== null) stores.retention.blankCall(editIndex);
    stores.retention.blankCall(row.index);
    eraseUnusedEdits(service, row);
    [erased, bytes, beforeIndex] = [erased + 1, bytes + row.bytes, row.index + 1];
    if (bytes >= BATCH.bytes) break;
  }
  if (erased > 0) log.append({ type: "erasure", by, scope: { beforeIndex } }, service.clock());
  events.changed("requests");
  return { erased, beforeIndex };
}

/** Edits that never ran go with their hold. The one that ran goes with the decision that names it. */
function eraseUnusedEdits({ stores }: RetentionService, { index, verdict, requestId }: Erasable): void {
  if (verdict !== "hold" || requestId === null) return;
  const { state, editIndex, closedIndex } = stores.requests.get(requestId);
  for (const approval of stores.log.approvalIndexesOf(requestId, index, closedIndex ?? index)) {
    if (state !== "used" || approval !== editIndex) stores.retention.blankCall(approval);
  }
}
