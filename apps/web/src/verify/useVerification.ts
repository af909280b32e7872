import { type Report, readCheckpointText, readFingerprint, verifyFile } from "@sayso/verify/replay";
import { useEffect, useState } from "react";

/** Small enough that the page stays responsive between reads. */
const CHUNK_BYTES = 128 * 1024;

export type Verification = { share: number } | { report: Report } | { error: Error };

export interface Job {
  file: File;
  fingerprints: string;
  since: string;
}

async function* chunksOf(
  file: File,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < file.size; start += CHUNK_BYTES) {
    signal.throwIfAborted();
    onProgress(start / file.size);
    yield new Uint8Array(await file.slice(start, start + CHUNK_BYTES).arrayBuffer());
  }
}

async function verify(
  { file, fingerprints, since }: Job,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Report> {
  return verifyFile(chunksOf(file, signal, onProgress), {
    fingerprints: fingerprints.split(",").map(readFingerprint),
    since: since.trim() ? readCheckpointText(since) : undefined,
  });
}

/** Verifies in this page. A result is only ever given for the job that it belongs to. */
export function useVerification(job: Job | undefined): Verification | undefined {
  const [latest, setLatest] = useState<{ job: Job; verification: Verification }>();
  useEffect(() => {
    if (!job) return;
    const stopper = new AbortController();
    const show = (verification: Verification): void => {
      if (!stopper.signal.aborted) setLatest({ job, verification });
    };
    verify(job, stopper.signal, (share) => show({ share })).then(
      (report) => show({ report }),
      (error) => show({ error }),
    );
    return () => stopper.abort();
  }, [job]);
  return job && (latest?.job === job ? latest.verification : { share: 0 });
}
