export { erases } from "./calls.ts";
export { verifyEvidence } from "./evidence.ts";
export { ExportVerifier } from "./export.ts";
export { BadEntry, type Place } from "./failure.ts";
export { verifyFile } from "./file.ts";
export { readFingerprint, type VerifyOptions } from "./options.ts";
export type { Finding, MandateUse, Report, RootUse } from "./report.ts";
export { readCheckpointText } from "./since.ts";
export { counted, describeCaveats, describeFinding, describeMandates, describePlace, describeProof } from "./words.ts";
