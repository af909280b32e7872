import type { Run } from "@sayso/protocol/api";
import { formatDuration, formatTime, plural } from "../ui/Time.tsx";

const EXITS: Record<number, string> = {
  0: "with no error",
  69: "because Sayso could not decide a call",
  75: "while it was waiting for an answer",
  77: "because its call was refused",
};

function howItStands({ state, stop, startedAt, seenAt, endedAt, exitCode }: Run): string {
  if (stop) {
    const end = endedAt ? "It has ended." : "Its calls are refused, but a command that had begun may go on.";
    return `${stop.person.name} stopped it on ${formatTime(stop.at)}. ${end}`;
  }
  if (state === "running") return "It is at work. Its calls appear below as it makes them.";
  if (state === "silent") return `It was last heard from on ${formatTime(seenAt)}, and never said that it had ended.`;
  if (endedAt === null || exitCode === null) return `It has made no call since ${formatTime(seenAt)}.`;
  const took = formatDuration(Date.parse(endedAt) - Date.parse(startedAt));
  return `It ended after ${took}, ${EXITS[exitCode] ?? "with an error"} (exit status ${exitCode}).`;
}

/** Where a run stands, in a sentence or two. How it ended is its client's word. */
export function runStanding(run: Run): string {
  const unused = run.unusedApprovals;
  const rest = `${plural(unused, "approval")} ${unused === 1 ? "waits" : "wait"} for the agent to ask again.`;
  return unused > 0 ? `${howItStands(run)} ${rest}` : howItStands(run);
}
