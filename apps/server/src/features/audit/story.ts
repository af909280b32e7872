import { type EntryOf, type Evidence, parseEntry } from "@sayso/protocol";
import { evidenceFor } from "../../core/evidence.ts";
import { storedObject } from "../../core/stored-calls.ts";
import type { ExportRow } from "../../stores/audit.ts";
import type { DecisionRow } from "../../stores/decisions.ts";
import type { AuditService } from "./service.ts";
import { slices } from "./slices.ts";

/** One decision's evidence: its story from hold to outcome, the mandates behind it, and the calls or their erasures. */
export async function decisionEvidence(service: AuditService, decision: DecisionRow): Promise<Evidence> {
  const { stores } = service;
  const told = requestEntries(service, decision);
  const outcomes = await Promise.all(told.map((index) => outcomeEntry(service, index)));
  // Nothing is awaited from here on, so calls and erasures are read at one moment.
  const rows = new Map(
    told.flatMap((index) => [...stores.audit.exportRows(index, index + 1)]).map((row) => [row.index, row]),
  );
  const root = stores.log.rootAt(decision.index)?.index ?? 0;
  const grounds = [...rows.values()].flatMap((row) => groundsOf(service, row));
  const indexes = [...told, ...outcomes, ...grounds, stores.audit.creationIndexOf(decision.agentId, root)];
  const evidence = evidenceFor(
    service,
    indexes.filter((index) => index !== undefined),
    decision.index,
  );
  for (const item of evidence.entries) {
    const { call, editedCall } = rows.get(item.index) ?? {};
    if (call) item.call = storedObject(call);
    if (editedCall) item.editedCall = storedObject(editedCall);
  }
  return evidence;
}

function requestEntries({ stores, log }: AuditService, { index, requestId }: DecisionRow): number[] {
  if (requestId === null) return [index];
  const { index: held, closedIndex } = stores.requests.get(requestId);
  const approvals = stores.log.approvalIndexesOf(requestId, held, closedIndex ?? log.head.size);
  // These can withdraw an approval. Up to a request's end, its evidence has them anyway.
  const rosterChanges =
    closedIndex === null && approvals.length > 0 ? stores.log.rosterChanges(held, log.head.size) : [];
  return [...new Set([held, ...approvals, ...rosterChanges, closedIndex ?? held, index])];
}

async function outcomeEntry({ stores, log }: AuditService, index: number): Promise<number | undefined> {
  if (parseEntry(log.entry(index)).type !== "decision" || stores.decisions.get(index, undefined).outcome === null)
    return;
  for await (const range of slices(index, log.head.size)) {
    const found = stores.audit.outcomeIndexOf(index, range);
    if (found !== undefined) return found;
  }
}

/** The mandate that a decision or hold names, and the erasures of its calls. */
function groundsOf(
  { stores }: AuditService,
  { index, body, callHash, call, editHash, editedCall }: ExportRow,
): (number | undefined)[] {
  if (callHash === null) return [];
  const { mandate } = parseEntry(body) as EntryOf<"decision" | "hold">;
  return [
    mandate === null ? undefined : stores.log.findStatement(mandate)?.index,
    call === null ? stores.audit.erasureIndexOf(index, callHash) : undefined,
    editHash !== null && editedCall === null ? stores.audit.erasureIndexOf(index, editHash) : undefined,
  ];
}
