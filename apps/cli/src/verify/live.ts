// A witness: it verifies a running service's whole log, and remembers how far that went.
import { setTimeout as sleep } from "node:timers/promises";
import { type Http, mayPass } from "@sayso/client";
import { canonicalJson, checkpointStandingSchema, SaysoError, visibleText } from "@sayso/protocol";
import { ExportVerifier, type Report, type VerifyOptions } from "@sayso/verify/replay";
import { PATIENCE } from "../shared/token-service.ts";

const PAUSE_MS = 5000;

async function catchUp(http: Http, verifier: ExportVerifier): Promise<Report> {
  await verifier.addAll(http.chunks(`/v1/log/export?cursor=${verifier.cursor}`, PATIENCE));
  return verifier.finish();
}

/** Gives a report on the log as it is, and then another each time that it has grown. It waits out an absence. */
export async function* reportsOn(http: Http, options: VerifyOptions): AsyncGenerator<Report> {
  const verifier = new ExportVerifier(options);
  let last: Report | undefined;
  let isAway = false;
  for (; ; await sleep(PAUSE_MS)) {
    try {
      const report = await catchUp(http, verifier);
      isAway = false;
      if (report.logSize === last?.logSize) continue;
      last = report;
      yield report;
    } catch (error) {
      if (!(error instanceof SaysoError)) throw error;
      if (error.code === "history_rewritten") await showLostCheckpoint(http, last?.checkpoint ?? options.since);
      if (!last || !mayPass(error)) throw error;
      if (!isAway) console.error(`sayso: ${visibleText(error.message)} Still following.`);
      isAway = true;
    }
  }
}

/** An honest service whose disk was rolled back learns of it this way. */
async function showLostCheckpoint(http: Http, checkpoint: string | undefined): Promise<void> {
  await http.json("/v1/checkpoint", checkpointStandingSchema, PATIENCE, canonicalJson({ checkpoint })).catch(() => {});
}
