import { basename, join } from "node:path";
import { isJsonObject, type JsonObject, SaysoError } from "@sayso/protocol";
import { claudeCodeFolder } from "../../clients/claude-code.ts";
import type { Machine } from "../../clients/machine.ts";
import { BOOKKEEPING_TOOLS } from "../../hook/bookkeeping.ts";
import { callOf } from "../../hook/tool-use.ts";
import type { History, PastCall } from "./history.ts";
import { isInside, pathsBelow, recordsIn } from "./records.ts";

/** Claude Code cuts a longer folder name here, and adds a hash. */
const LONGEST_NAME = 200;
const MOST_UNANSWERED = 100;

/** The transcripts, subagents' included, of sessions that may have started in the project or below it. */
async function* transcripts(machine: Machine): AsyncGenerator<string> {
  const start = machine.cwd.replace(/[^a-zA-Z\d]/g, "-").slice(0, LONGEST_NAME);
  for (const folder of await pathsBelow(join(claudeCodeFolder(machine), "projects"))) {
    if (!basename(folder).startsWith(start)) continue;
    yield* (await pathsBelow(folder, { recursive: true })).filter((path) => path.endsWith(".jsonl"));
  }
}

function blocksOf({ message }: JsonObject): JsonObject[] {
  return isJsonObject(message) && Array.isArray(message.content) ? message.content.filter(isJsonObject) : [];
}

/** A command that failed still ran. Any other error may be a refusal by the person, a hook or a setting. */
function didRun({ is_error: failed, content }: JsonObject): boolean {
  return failed !== true || (typeof content === "string" && content.startsWith("Exit code "));
}

function pastCall({ name, input }: JsonObject, record: JsonObject, machine: Machine): PastCall | undefined {
  const { cwd, gitBranch: branch, timestamp } = record;
  if (typeof name !== "string" || BOOKKEEPING_TOOLS.has(name) || !isJsonObject(input) || typeof cwd !== "string")
    return;
  try {
    const call = callOf({ name, input, cwd, project: machine.cwd, home: machine.home });
    const git = typeof branch === "string" && branch !== "" && branch !== "HEAD" ? { git: { branch } } : {};
    return {
      call: { ...call, context: { ...call.context, ...git } },
      time: Date.parse(String(timestamp)) || undefined,
    };
  } catch (error) {
    if (!(error instanceof SaysoError)) throw error;
  }
}

async function* callsIn(file: string, machine: Machine): AsyncGenerator<PastCall> {
  const unanswered = new Map<unknown, PastCall>();
  let started: string | undefined;
  for await (const record of recordsIn(file)) {
    if (typeof record.cwd === "string") started ??= record.cwd;
    // `/srv/app-old` and `/srv/app/old` have the same folder name.
    if (started !== undefined && !isInside(machine.cwd, started)) return;
    for (const block of blocksOf(record)) {
      const asked = block.type === "tool_use" && pastCall(block, record, machine);
      if (asked) unanswered.set(block.id, asked);
      const answered = block.type === "tool_result" && unanswered.get(block.tool_use_id);
      if (answered && unanswered.delete(block.tool_use_id) && didRun(block)) yield answered;
    }
    if (unanswered.size < MOST_UNANSWERED) continue;
    yield* unanswered.values();
    unanswered.clear();
  }
  yield* unanswered.values();
}

export const claudeCode: History = {
  title: "Claude Code",
  async *calls(machine) {
    for await (const file of transcripts(machine)) yield* callsIn(file, machine);
  },
};
