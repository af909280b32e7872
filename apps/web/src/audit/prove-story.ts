import { type Call, type Entry, type Evidence, fingerprintOf, parseEntry, readCall, SaysoError } from "@sayso/protocol";
import { type VerifiedStatement, verifyAuthority } from "@sayso/verify";
import { type Finding, type Report, verifyEvidence } from "@sayso/verify/replay";

export interface ProvedEntry {
  index: number;
  entry: Entry;
  signed: VerifiedStatement | undefined;
  finding: Finding | undefined;
}

/** Everything here has been verified in this browser. */
export interface ProvedStory {
  report: Report;
  /** The root that the evidence stands under. The caller says whether it knows it. */
  fingerprint: string;
  finding: Finding;
  entries: ProvedEntry[];
  call: Call | undefined;
  editedCall: Call | undefined;
}

export async function proveStory(evidence: Evidence, index: number): Promise<ProvedStory> {
  const first = parseEntry(evidence.entries[0]?.entry ?? "");
  const fingerprint = first.type === "root" ? fingerprintOf(first.root) : "";
  const report = await verifyEvidence(evidence, { fingerprints: [fingerprint] });
  const statements = [...(await verifyAuthority(evidence, fingerprint)).statements.values()];
  const entries = evidence.entries.map((item) => ({
    index: item.index,
    entry: parseEntry(item.entry),
    signed: statements.find((statement) => statement.index === item.index),
    finding: report.findings.find((finding) => finding.index === item.index),
  }));
  const { finding } = entries.find((proved) => proved.index === index) ?? {};
  if (!finding) throw new SaysoError("invalid_evidence", "The service sent the evidence of another decision.");
  const { call } = evidence.entries.find((item) => item.index === index) ?? {};
  const { editedCall } = evidence.entries.find((item) => item.editedCall) ?? {};
  return {
    report,
    fingerprint,
    finding,
    entries,
    call: call && readCall(call),
    editedCall: editedCall && readCall(editedCall),
  };
}
