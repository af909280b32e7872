import { setImmediate as nextTurn } from "node:timers/promises";
import { canonicalJson, type EntryOf, parseEntry } from "@sayso/protocol";
import { erases } from "@sayso/verify/replay";
import type { ExportRow } from "../../stores/audit.ts";
import { cursorOf } from "./feed.ts";
import type { AuditService } from "./service.ts";

const CHUNK_LENGTH = 256 * 1024;

/** Finds the erasure behind a missing call. Neighbours were mostly erased together, so it tries the last one first. */
class Erasures {
  newest = -1;
  private readonly service: AuditService;
  private last: { index: number; entry: EntryOf<"erasure"> } | undefined;

  constructor(service: AuditService) {
    this.service = service;
  }

  covering(index: number, callHash: string): number | undefined {
    if (this.last && this.last.index > index && erases(this.last.entry, index, callHash)) return this.last.index;
    const found = this.service.stores.audit.erasureIndexOf(index, callHash);
    if (found === undefined) return undefined;
    this.last = { index: found, entry: parseEntry(this.service.log.entry(found)) as EntryOf<"erasure"> };
    this.newest = Math.max(this.newest, found);
    return found;
  }
}

function lineOf({ index, body, leaf, callHash, call, editHash, editedCall }: ExportRow, erasures: Erasures): string {
  // A call that is gone with no erasure is left out, for the verifier to report.
  const attach = (hash: string | null, text: string | null, name: string, erasedName: string): string => {
    if (hash === null) return "";
    if (text !== null) return `,"${name}":${text}`;
    const erasedBy = erasures.covering(index, hash);
    return erasedBy === undefined ? "" : `,"${erasedName}":${erasedBy}`;
  };
  const attached =
    attach(callHash, call, "call", "erasedBy") + attach(editHash, editedCall, "editedCall", "editErasedBy");
  return `{"index":${index},"leaf":"${leaf.toString("base64")}","entry":${body}${attached}}\n`;
}

/**
 * The log as it is now, or with `from` the part from that index on. It is read only as fast as it is taken, and holds
 * no transaction open meanwhile.
 */
export async function* exportChunks(service: AuditService, from?: number): AsyncGenerator<string> {
  const erasures = new Erasures(service);
  let head = service.log.head;
  let next = from ?? 0;
  while (next < head.size) {
    let chunk = "";
    for (const row of service.stores.audit.exportRows(next, head.size)) {
      chunk += lineOf(row, erasures);
      next = row.index + 1;
      if (chunk.length >= CHUNK_LENGTH) break;
    }
    if (chunk === "") break;
    // A call was erased after the export began, so the export must reach that erasure.
    if (erasures.newest >= head.size) head = service.log.head;
    yield chunk;
    await nextTurn();
  }
  const kind =
    from === undefined
      ? { format: "sayso-export" }
      : { format: "sayso-export-part", next: cursorOf(service, head.size) };
  yield `${canonicalJson({ v: 1, ...kind, checkpoint: head.checkpoint })}\n`;
}
