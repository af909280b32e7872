import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Call } from "@sayso/protocol";

/** Public data that is not part of the repository: one `PROJECT.jsonl.gz` for each project. */
export const RECORDED_FOLDER = process.env.SAYSO_RECORDED_CALLS ?? "../shared/recorded-calls";

export interface Recorded {
  /** Unique across projects. */
  run: string;
  branch: string | undefined;
  call: Call;
}

/** Each project's calls, in order of time. They are only ever judged, never run. */
export function recordedProjects(): Recorded[][] {
  const files = existsSync(RECORDED_FOLDER) ? readdirSync(RECORDED_FOLDER) : [];
  return files
    .filter((file) => file.endsWith(".jsonl.gz"))
    .map((file) => {
      const lines = gunzipSync(readFileSync(join(RECORDED_FOLDER, file)))
        .toString()
        .trim()
        .split("\n");
      return lines.map((line) => {
        const { run, branch: named, call } = JSON.parse(line);
        const branch = named || undefined;
        const context = { ...call.context, git: { branch, defaultBranch: "main" } };
        return { run: `${file} ${run}`, branch, call: { ...call, context } };
      });
    });
}
