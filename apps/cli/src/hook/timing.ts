import { SaysoError } from "@sayso/protocol";

/** Claude Code's own default for a hook, and the one that `sayso hook install` writes. */
export const DEFAULT_TIMEOUT_SECONDS = 600;
export const DEFAULT_HOLD_SECONDS = 300;

const SHORTEST_TIMEOUT_SECONDS = 5;
const LONGEST_TIMEOUT_SECONDS = 86_400;

export function readTimeout(text: string | undefined): number {
  if (text === undefined) return DEFAULT_TIMEOUT_SECONDS;
  const seconds = Number(text);
  if (Number.isInteger(seconds) && seconds >= SHORTEST_TIMEOUT_SECONDS && seconds <= LONGEST_TIMEOUT_SECONDS) {
    return seconds;
  }
  throw new SaysoError(
    "usage",
    `--timeout takes whole seconds, from ${SHORTEST_TIMEOUT_SECONDS} to ${LONGEST_TIMEOUT_SECONDS}.`,
  );
}

/** When the hook denies whatever it is still waiting for, since Claude Code may let a tool run after a timeout. */
export function deadlineSeconds(timeout: number): number {
  return timeout - Math.min(10, timeout / 5);
}

/** A hold ends before the deadline, so that the agent gets the approval link and not an error. */
export function holdSecondsWithin(timeout: number, wanted = DEFAULT_HOLD_SECONDS): number {
  return Math.min(wanted, timeout - Math.min(30, timeout / 2));
}

/** The timeout that leaves room for a whole hold. */
export function timeoutFor(holdSeconds: number): number {
  return Math.min(Math.ceil(holdSeconds) + 60, LONGEST_TIMEOUT_SECONDS);
}
