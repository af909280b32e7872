import {
  conform,
  type Entry,
  evidenceSchema,
  fingerprintOf,
  parseEntry,
  requireVersion1,
  SaysoError,
} from "@sayso/protocol";
import { openEvidence } from "../authority/proved-entries.ts";
import { erases } from "./calls.ts";
import { conclude } from "./conclude.ts";
import { placed } from "./failure.ts";
import { pinRoots, type VerifyOptions } from "./options.ts";
import { Replay } from "./replay.ts";
import type { Report } from "./report.ts";

const MOST_ERASURES = 16;

/** Verifies one decision's evidence: that its entries are in the log, and that its verdict follows from them. */
export async function verifyEvidence(value: unknown, options: VerifyOptions): Promise<Report> {
  requireVersion1(value, "The evidence");
  const evidence = conform(evidenceSchema, value, "invalid_evidence", "The evidence");
  const first = evidence.entries[0] && parseEntry(evidence.entries[0].entry);
  const fingerprint = options.fingerprints.find(
    (named) => first?.type === "root" && fingerprintOf(first.root) === named,
  );
  const { logKey, checkpoint, prove } = await openEvidence(evidence, fingerprint ?? "");
  const proved = evidence.entries.map((item, position) => {
    try {
      return { ...item, entry: prove(position) };
    } catch (error) {
      throw placed(error, { index: item.index });
    }
  });

  const replay = new Replay(false, options.call);
  const erasureOf = erasureFinder(proved);
  for (const { index, entry, call, editedCall } of proved) {
    const erasedBy = !call && "callHash" in entry ? erasureOf(index, entry.callHash) : undefined;
    const editHash = !editedCall && entry.type === "decision" ? entry.editedCallHash : undefined;
    const attached = { call, erasedBy, editedCall, editErasedBy: editHash ? erasureOf(index, editHash) : undefined };
    await replay.add(index, entry, attached).catch((error) => Promise.reject(placed(error, { index })));
  }
  replay.finish();
  if (!proved.some(({ entry }) => "callHash" in entry)) {
    throw new SaysoError("invalid_evidence", "The evidence holds no decision.");
  }

  const roots = pinRoots(replay.roots, options);
  return conclude(
    { kind: "evidence", entries: proved.length, roots, logKey, checkpoint, tally: replay.tally },
    options,
  );
}

function erasureFinder(proved: { index: number; entry: Entry }[]): (index: number, hash: string) => number | undefined {
  const erasures = proved.flatMap(({ index, entry }) => (entry.type === "erasure" ? [{ index, entry }] : []));
  if (erasures.length > MOST_ERASURES) {
    throw new SaysoError("invalid_evidence", `The evidence holds more than ${MOST_ERASURES} erasures.`);
  }
  return (index, hash) =>
    erasures.find((erasure) => erasure.index > index && erases(erasure.entry, index, hash))?.index;
}
