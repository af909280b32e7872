import { execFileSync } from "node:child_process";
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isJsonObject, type JsonObject } from "@sayso/protocol";
import { findInstalled } from "../../clients/find-program.ts";
import type { Machine } from "../../clients/machine.ts";
import { opencode as client } from "../../clients/terminals.ts";
import { opencode as adapter } from "../../hook/adapters/opencode.ts";
import { asHooked } from "./as-hooked.ts";
import type { History } from "./history.ts";
import { isInside } from "./records.ts";

const PATIENCE_MS = 120_000;

function queryFor(project: string): string {
  const folder = `CAST(X'${Buffer.from(project).toString("hex")}' AS TEXT)`;
  return `SELECT session.directory AS cwd, part.time_created AS time, json_extract(part.data, '$.tool') AS tool,
    json_extract(part.data, '$.state.input') AS input
    FROM part JOIN session ON session.id = part.session_id
    WHERE instr(session.directory, ${folder}) = 1 AND json_extract(part.data, '$.state.status') = 'completed'
    ORDER BY part.time_created`;
}

/** Its history is an SQLite database, and Sayso's client has no SQLite. So opencode reads it, away from any project. */
function askOpencode(program: string, { cwd, env }: Machine): JsonObject[] {
  const scratch = mkdtempSync(join(tmpdir(), "sayso-opencode-"));
  // A file, since it exits without waiting for a pipe to drain.
  const output = openSync(join(scratch, "rows"), "w");
  try {
    execFileSync(program, ["db", queryFor(cwd), "--format", "json", "--pure"], {
      cwd: scratch,
      env: { ...env, OPENCODE_DISABLE_MODELS_FETCH: "1" },
      stdio: ["ignore", output, "ignore"],
      timeout: PATIENCE_MS,
    });
    return JSON.parse(readFileSync(join(scratch, "rows"), "utf8")).filter(isJsonObject);
  } finally {
    closeSync(output);
    rmSync(scratch, { recursive: true, force: true });
  }
}

function rowsOf(machine: Machine): JsonObject[] {
  const { env, home } = machine;
  if (!existsSync(join(env.XDG_DATA_HOME || join(home, ".local", "share"), "opencode"))) return [];
  const program = findInstalled("opencode", env.SAYSO_OPENCODE, machine, [join(home, ".opencode", "bin")]);
  try {
    return askOpencode(program ?? "", machine);
  } catch {
    console.error(
      "opencode's history was not read, since `opencode db` gave no answer. SAYSO_OPENCODE names the program.",
    );
    return [];
  }
}

export const opencode: History = {
  title: client.name,
  async *calls(machine) {
    for (const { cwd, time, tool = null, input } of rowsOf(machine)) {
      if (typeof cwd !== "string" || typeof input !== "string" || !isInside(machine.cwd, cwd)) continue;
      const event = { hook_event_name: "tool.execute.before", cwd, tool_name: tool, tool_input: JSON.parse(input) };
      yield* asHooked(adapter, event, machine, time);
    }
  },
};
