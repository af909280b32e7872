import { type EntryOf, type Evidence, parseEntry } from "@sayso/protocol";
import type { DecisionRow } from "../decisions/tables.ts";
import { storedObject } from "../http/exact-json.ts";
import { evidenceFor } from "../log/evidence.ts";
import { findStatement, rootAt } from "../log/store.ts";
import { getRequest } from "../requests/store.ts";
import type { Service } from "../service.ts";
import { slices } from "./slices.ts";
import {
  approvalIndexesOf,
  creationIndexOf,
  type ExportRow,
  erasureIndexOf,
  exportRows,
  getDecision,
  outcomeIndexOf,
} from "./store.ts";

/** One decision's evidence: its story from hold to outcome, the mandates behind it, and the calls or their erasures. */
export async function decisionEvidence(service: Service, decision: DecisionRow): Promise<Evidence> {
  const { db } = service;
  const told = requestEntries(service, decision);
  const outcomes = await Promise.all(told.map((index) => outcomeEntry(service, index)));
  // Nothing is awaited from here on, so calls and erasures are read at one moment.
  const rows = new Map(told.flatMap((index) => [...exportRows(db, index, index + 1)]).map((row) => [row.index, row]));
  const root = rootAt(db, decision.index)?.index ?? 0;
  const grounds = [...rows.values()].flatMap((row) => groundsOf(service, row));
  const indexes = [...told, ...outcomes, ...grounds, creationIndexOf(db, decision.agentId, root)];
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

function requestEntries({ db, log }: Service, { index, requestId }: DecisionRow): number[] {
  if (requestId === null) return [index];
  const { index: held, closedIndex } = getRequest(db, requestId);
  const approvals = approvalIndexesOf(db, requestId, held, closedIndex ?? log.head.size);
  return [...new Set([held, ...approvals, closedIndex ?? held, index])];
}

async function outcomeEntry({ db, log }: Service, index: number): Promise<number | undefined> {
  if (parseEntry(log.entry(index)).type !== "decision" || getDecision(db, index, undefined).outcome === null) return;
  for await (const range of slices(index, log.head.size)) {
    const found = outcomeIndexOf(db, index, range);
    if (found !== undefined) return found;
  }
}

/** The mandate that a decision or hold names, and the erasures of its calls. */
function groundsOf(
  { db }: Service,
  { index, body, callHash, call, editHash, editedCall }: ExportRow,
): (number | undefined)[] {
  if (callHash === null) return [];
  const { mandate } = parseEntry(body) as EntryOf<"decision" | "hold">;
  return [
    mandate === null ? undefined : findStatement(db, mandate)?.index,
    call === null ? erasureIndexOf(db, index, callHash) : undefined,
    editHash !== null && editedCall === null ? erasureIndexOf(db, index, editHash) : undefined,
  ];
}
