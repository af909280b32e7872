import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parseJson, readCall } from "@sayso/protocol";

/** Public data that is not part of the repository. Tests and generators run from the repository's root. */
const FOLDER = process.env.SAYSO_RECORDED_CALLS ?? "../shared/recorded-calls";

export const hasRecordedCalls = existsSync(FOLDER);

export function recordedCalls() {
  const files = readdirSync(FOLDER).filter((name) => name.endsWith(".jsonl.gz"));
  return files.sort().flatMap((file) => {
    const lines = gunzipSync(readFileSync(join(FOLDER, file))).toString();
    return lines
      .trim()
      .split("\n")
      .map((line) => parseJson(line))
      .map(({ call, branch }) => ({ file, branch, call: readCall(call) }));
  });
}
