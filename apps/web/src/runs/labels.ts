import type { Run, RunState } from "@sayso/protocol/api";
import type { Tone } from "../ui/Badge.tsx";

export interface RunLabel {
  text: string;
  tone: Tone;
}

export const RUN_STATES: Record<RunState, RunLabel> = {
  running: { text: "Running", tone: "accent" },
  ended: { text: "Ended", tone: "neutral" },
  stopped: { text: "Stopped", tone: "neutral" },
  silent: { text: "Lost contact", tone: "warn" },
  idle: { text: "Idle", tone: "neutral" },
};

/** How `sayso run` and `sayso exec` exit when the program's own status is not the story. */
const EXITS: Record<number, RunLabel> = {
  0: { text: "Finished", tone: "ok" },
  69: { text: "No decision", tone: "danger" },
  75: { text: "Ended waiting", tone: "neutral" },
  77: { text: "Refused", tone: "danger" },
};

export function runLabel({ state, exitCode, pendingRequests }: Run): RunLabel {
  if (pendingRequests > 0 && state !== "stopped") return { text: "Needs you", tone: "warn" };
  if (state !== "ended" || exitCode === null) return RUN_STATES[state];
  return EXITS[exitCode] ?? { text: "Failed", tone: "danger" };
}

/** `acme/shop` for any of git's ways to name it. The host matters only where something is bound, and is shown there. */
export function shortRepository(repository: string): string {
  return repository
    .replace(/(\.git)?\/?$/, "")
    .split(/[/:]/)
    .slice(-2)
    .join("/");
}
