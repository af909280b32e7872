import { SaysoError } from "@sayso/protocol";
import { approvalIndexesOf, getDecision } from "../audit/store.ts";
import { type SignedIn, writeAs } from "../people/sign-ins.ts";
import { getRequest } from "../requests/store.ts";
import type { Service } from "../service.ts";
import { blankCall, deleteOldestBlanks } from "./disk-store.ts";
import { type Erasable, editIndexesWithHash, erasableBefore, erasableWithHash, isAwaited } from "./store.ts";

const DAY_MS = 24 * 3600 * 1000;
/** What one transaction erases at most, since decisions wait behind it. */
const BATCH = { rows: 2000, bytes: 8 * 2 ** 20 };

/** Erases a decision's call wherever it occurs, and the edits that approvers made of it. Gives how many entries had one. */
export function eraseCall(service: Service, index: number, person: SignedIn): Promise<number> {
  const { db, log, events } = service;
  const by = person.id;
  return writeAs(service, person, () => {
    const { tool, callHash } = getDecision(db, index, undefined);
    if (isAwaited(db, callHash)) {
      throw new SaysoError("conflict", "This call still has an open request. Deny it first, then erase it.");
    }
    let erased = 0;
    // Grows as edits are found.
    const hashes = new Set([callHash]);
    for (const hash of hashes) {
      const rows = erasableWithHash(db, tool, hash);
      const edits = editIndexesWithHash(db, hash).filter((edit) => blankCall(db, edit));
      for (const row of rows) {
        const editHash = row.cause === "approval" && row.requestId ? getRequest(db, row.requestId).editHash : null;
        if (editHash) hashes.add(editHash);
        blankCall(db, row.index);
        eraseUnusedEdits(service, row);
      }
      if (rows.length + edits.length > 0)
        log.append({ type: "erasure", by, scope: { callHash: hash } }, service.clock());
      erased += rows.length;
    }
    events.changed("requests");
    return erased;
  });
}

/** Erases in batches, each with its own log entry. `by` is `null` for the retention setting. */
export async function eraseOlderThan(service: Service, days: number, by: string | null): Promise<number> {
  const cutoff = service.clock() - days * DAY_MS;
  const { db, writer, stopping } = service;
  let erased = 0;
  for (let from = 0; !stopping.aborted && erasableBefore(db, cutoff, from, 1).length > 0; ) {
    const batch = await writer.write(() => eraseBatch(service, erasableBefore(db, cutoff, from, BATCH.rows), by));
    erased += batch.erased;
    from = batch.beforeIndex;
  }
  for (let freeing = erased > 0; freeing && !stopping.aborted; ) {
    freeing = await writer.write(() => deleteOldestBlanks(db, BATCH));
  }
  return erased;
}

function eraseBatch(service: Service, rows: Erasable[], by: string | null): { erased: number; beforeIndex: number } {
  const { db, log, events } = service;
  let [erased, bytes, beforeIndex] = [0, 0, 0];
  for (const row of rows) {
    const editIndex = row.cause === "approval" && row.requestId ? getRequest(db, row.requestId).editIndex : null;
    if (editIndex !== null) blankCall(db, editIndex);
    blankCall(db, row.index);
    eraseUnusedEdits(service, row);
    [erased, bytes, beforeIndex] = [erased + 1, bytes + row.bytes, row.index + 1];
    if (bytes >= BATCH.bytes) break;
  }
  if (erased > 0) log.append({ type: "erasure", by, scope: { beforeIndex } }, service.clock());
  events.changed("requests");
  return { erased, beforeIndex };
}

/** Edits that never ran go with their hold. The one that ran goes with the decision that names it. */
function eraseUnusedEdits({ db }: Service, { index, verdict, requestId }: Erasable): void {
  if (verdict !== "hold" || requestId === null) return;
  const { state, editIndex, closedIndex } = getRequest(db, requestId);
  for (const approval of approvalIndexesOf(db, requestId, index, closedIndex ?? index)) {
    if (state !== "used" || approval !== editIndex) blankCall(db, approval);
  }
}
