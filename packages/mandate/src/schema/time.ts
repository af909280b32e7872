import type { Mandate } from "../types.ts";

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const INSTANT = /^(\d{4}-\d\d-\d\d)T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,9})?(Z|[+-]\d\d:\d\d)$/;

export const LONGEST_WINDOW_MS = 366 * UNIT_MS.d;

/** `"90s"`, `"10m"`, `"24h"`, `"7d"` or `"2w"` in milliseconds; NaN for anything else. */
export function durationMs(text: string): number {
  const [, count, unit] = /^(\d{1,9})([smhdw])$/.exec(text) ?? [];
  return Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS];
}

/** An RFC 3339 time on a day that exists: `Date.parse` alone turns 30 February into March. */
export function isInstant(text: string): boolean {
  const day = INSTANT.exec(text)?.[1];
  return day !== undefined && !Number.isNaN(Date.parse(text)) && new Date(day).toISOString().startsWith(day);
}

export function requestTimes(mandate: Mandate | null): { openMs: number; coolingMs: number } {
  const { openFor = "24h", coolFor = "10m" } = mandate?.requests ?? {};
  return { openMs: durationMs(openFor), coolingMs: durationMs(coolFor) };
}
