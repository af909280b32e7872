const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

/** How far back unanswered notifications count. */
export const PACING_WINDOW_MS = 24 * HOUR;

/**
 * The pause after a notification about one agent, by how many in a row went unanswered. iOS keeps every notification,
 * whatever its tag, so the pauses alone must keep a night's flood to a short list.
 */
const PAUSES_MS = [
  0,
  10 * SECOND,
  30 * SECOND,
  MINUTE,
  5 * MINUTE,
  ...Array(4).fill(15 * MINUTE),
  HOUR,
  HOUR,
  3 * HOUR,
];

const RETRIES_MS = [5 * SECOND, 30 * SECOND, 2 * MINUTE, 10 * MINUTE, 30 * MINUTE, ...Array(8).fill(180 * MINUTE)];
export const LONGEST_RETRY_MS = 180 * MINUTE;

/** Someone who answers hears of each request at once. An agent that floods is heard less and less often. */
export function mayNotify(unansweredTimes: number[], now: number): boolean {
  const recent = unansweredTimes.filter((time) => time <= now && time > now - PACING_WINDOW_MS);
  const pause = PAUSES_MS[Math.min(recent.length, PAUSES_MS.length - 1)] ?? 0;
  return recent.every((time) => now - time >= pause);
}

/** When to try again after this many failed attempts, or `null` to give up. */
export function nextAttempt(attempts: number, retryAfter: string | undefined, now: number): number | null {
  const backOff = RETRIES_MS[attempts - 1];
  if (backOff === undefined) return null;
  const asked = /^\d+$/.test(retryAfter ?? "") ? Number(retryAfter) * SECOND : Date.parse(retryAfter ?? "") - now;
  return now + Math.min(Math.max(backOff, asked || 0), LONGEST_RETRY_MS);
}
