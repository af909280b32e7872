import type { RunState } from "@sayso/protocol/api";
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

/** `acme/shop` for any of git's ways to name it. The host matters only where something is bound, and is shown there. */
export function shortRepository(repository: string): string {
  return repository
    .replace(/(\.git)?\/?$/, "")
    .split(/[/:]/)
    .slice(-2)
    .join("/");
}
