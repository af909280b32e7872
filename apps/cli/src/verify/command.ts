import { parseArgs } from "node:util";
import { SaysoError } from "@sayso/protocol";
import { BadEntry, readFingerprint, verifyFile } from "@sayso/verify/replay";
import { chunksOf, readCallFile, readCheckpoint, readTrustFile } from "./inputs.ts";
import { failureText, reportText } from "./output.ts";

export const usage = `Usage: sayso verify FILE --fingerprint F [options]

Checks an export of the log, or one decision's evidence, with no network and no database.
FILE may be - for standard input. Exits 0 if all of it holds, and 1 if not.

  --fingerprint F     The service's fingerprint, from a source you trust. Repeat it after a recovery.
  --since CHECKPOINT  Prove that the log only grew since this saved checkpoint or --json report.
  --call FILE         Require a decision on this call: {"server", "tool", "arguments"}.
  --trust FILE        The saved answer of /v1/trust. Only a bare receipt needs it.
  --json              Print the result as JSON.`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      fingerprint: { type: "string", multiple: true },
      since: { type: "string" },
      call: { type: "string" },
      trust: { type: "string" },
      json: { type: "boolean" },
    },
  });
  const [file, ...others] = positionals;
  if (file === undefined || others.length > 0) throw new SaysoError("usage", "Name one file to verify.");
  if (!values.fingerprint) throw new SaysoError("usage", "--fingerprint is needed: a file cannot vouch for itself.");
  try {
    const report = await verifyFile(chunksOf(file), {
      fingerprints: values.fingerprint.map(readFingerprint),
      since: values.since === undefined ? undefined : readCheckpoint(values.since),
      call: values.call === undefined ? undefined : readCallFile(values.call),
      root: values.trust === undefined ? undefined : readTrustFile(values.trust),
    });
    console.log(values.json ? JSON.stringify(report) : reportText(report));
    return 0;
  } catch (error) {
    if (!(error instanceof SaysoError)) throw error;
    const { code, message } = error;
    const place = error instanceof BadEntry ? error.place : {};
    console.log(values.json ? JSON.stringify({ v: 1, ok: false, code, message, ...place }) : failureText(error, place));
    return 1;
  }
}
