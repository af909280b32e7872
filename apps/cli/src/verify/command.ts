import { parseArgs } from "node:util";
import { serviceUrl } from "@sayso/client";
import { SaysoError } from "@sayso/protocol";
import { BadEntry, type Report, readFingerprint, type VerifyOptions, verifyFile } from "@sayso/verify/replay";
import { withTokenService } from "../shared/token-service.ts";
import { chunksOf, readCallFile, readCheckpoint, readTrustFile } from "./inputs.ts";
import { keepCheckpoint, keptCheckpoint } from "./keep.ts";
import { reportsOn } from "./live.ts";
import { failureText, growthText, reportText } from "./output.ts";

export const usage = `Usage: sayso verify FILE --fingerprint F [options]
       sayso verify URL --fingerprint F [--keep FILE] [--follow]

Checks an export of the log, or one decision's evidence, with no network and no database.
FILE may be - for standard input. Exits 0 if all of it holds, and 1 if not.
Given a service's address, it fetches the log, with a token for the scope "audit" in SAYSO_TOKEN.

  --fingerprint F     The service's fingerprint, from a source you trust. Repeat it after a recovery.
  --since CHECKPOINT  Prove that the log only grew since this saved checkpoint or --json report.
  --keep FILE         The same for the checkpoint in FILE, if there is one yet. Then save the newest there.
  --follow            Go on checking a service's new entries, until one fails.
  --call FILE         Require a decision on this call: {"server", "tool", "arguments"}.
  --trust FILE        The saved answer of /v1/trust. Only a bare receipt needs it.
  --json              Print the result as JSON.`;

const OPTIONS = {
  fingerprint: { type: "string", multiple: true },
  since: { type: "string" },
  keep: { type: "string" },
  follow: { type: "boolean" },
  call: { type: "string" },
  trust: { type: "string" },
  json: { type: "boolean" },
} as const;

async function verifyService(
  address: string,
  options: VerifyOptions,
  follow: boolean,
  tell: (report: Report) => void,
): Promise<void> {
  await withTokenService(
    "audit",
    async (http) => {
      for await (const report of reportsOn(http, options)) {
        tell(report);
        if (!follow) return;
      }
    },
    serviceUrl(address, "What you verify"),
  );
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: OPTIONS });
  const { since, keep, follow = false, json } = values;
  const [source, ...others] = positionals;
  if (source === undefined || others.length > 0) throw new SaysoError("usage", "Name one file or service to verify.");
  if (!values.fingerprint) throw new SaysoError("usage", "--fingerprint is needed: a file cannot vouch for itself.");
  const isService = /^https?:\/\//i.test(source);
  if (follow && !isService) throw new SaysoError("usage", "--follow needs the address of a service.");
  if (since !== undefined && keep !== undefined) throw new SaysoError("usage", "Give --since or --keep, not both.");

  let describe = reportText;
  const tell = (report: Report): void => {
    if (keep !== undefined) keepCheckpoint(keep, report.checkpoint);
    console.log(json ? JSON.stringify(report) : describe(report));
    describe = growthText;
  };
  try {
    const options: VerifyOptions = {
      fingerprints: values.fingerprint.map(readFingerprint),
      since: since === undefined ? keptCheckpoint(keep) : readCheckpoint(since),
      call: values.call === undefined ? undefined : readCallFile(values.call),
      root: values.trust === undefined ? undefined : readTrustFile(values.trust),
    };
    if (isService) await verifyService(source, options, follow, tell);
    else tell(await verifyFile(chunksOf(source), options));
    return 0;
  } catch (error) {
    if (!(error instanceof SaysoError)) throw error;
    const { code, message } = error;
    const place = error instanceof BadEntry ? error.place : {};
    console.log(json ? JSON.stringify({ v: 1, ok: false, code, message, ...place }) : failureText(error, place));
    return 1;
  }
}
