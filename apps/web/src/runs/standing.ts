import type { Run } from "@sayso/protocol/api";
import { formatDuration, formatTime, plural } from "../ui/Time.tsx";
import { RUN_STATES, type RunLabel } from "./labels.ts";

/** A program may exit with one of Sayso's statuses for reasons of its own, so the calls have to bear it out. */
function endingOf({ exitCode, calls }: Run): RunLabel & { how: string } {
  if (exitCode === 0) return { text: "Finished", tone: "ok", how: "with no error" };
  if (exitCode === 75 && calls.held > 0)
    return { text: "Ended waiting", tone: "neutral", how: "while it was waiting for an answer" };
  if (exitCode === 77 && calls.denied > 0) return { text: "Refused", tone: "danger", how: "when a call was refused" };
  return { text: "Failed", tone: "danger", how: "with an error" };
}

export function runLabel(run: Run): RunLabel {
  if (run.pendingRequests > 0) return { text: "Needs you", tone: "warn" };
  return run.state === "ended" ? endingOf(run) : RUN_STATES[run.state];
}

function howItStands(run: Run): string {
  const { state, stop, startedAt, seenAt, endedAt, exitCode } = run;
  if (stop) {
    const end = endedAt ? "It has ended." : "Its calls are refused, but a command that had begun may go on.";
    return `${stop.person.name} stopped it on ${formatTime(stop.at)}. ${end}`;
  }
  if (state === "running") return "It is at work. Its calls appear below as it makes them.";
  if (state === "silent") return `It was last heard from on ${formatTime(seenAt)}, and never said that it had ended.`;
  if (endedAt === null || exitCode === null) return `It has made no call since ${formatTime(seenAt)}.`;
  const took = formatDuration(Date.parse(endedAt) - Date.parse(startedAt));
  return `It ended after ${took}, ${endingOf(run).how} (exit status ${exitCode}).`;
}

/** Where a run stands, in a sentence or two. How it ended is its client's word. */
export function runStanding(run: Run): string {
  const unused = run.unusedApprovals;
  const rest = `${plural(unused, "approval")} ${unused === 1 ? "waits" : "wait"} for the agent to ask again.`;
  return unused > 0 ? `${howItStands(run)} ${rest}` : howItStands(run);
}
