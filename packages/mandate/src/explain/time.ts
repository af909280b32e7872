import { counted } from "./phrase.ts";

const UNITS: Record<string, string> = { s: "second", m: "minute", h: "hour", d: "day", w: "week" };

export interface Reading {
  /** The present, to say what has expired. */
  now: number;
  /** An IANA name for the times shown; UTC if absent. */
  timeZone?: string;
}

/** `24h` as `24 hours`. */
export function spokenDuration(duration: string): string {
  return counted(Number.parseInt(duration, 10), UNITS[duration.slice(-1)] ?? "");
}

/** `1 Jun 2027, 00:00 UTC` */
export function spokenTime(instant: string, { timeZone = "UTC" }: Reading): string {
  const date = new Date(instant);
  return date.toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    second: date.getUTCSeconds() === 0 ? undefined : "2-digit",
    timeZone,
    timeZoneName: "short",
  });
}

export function hasExpired({ expiresAt }: { expiresAt?: string }, now: number): boolean {
  return expiresAt !== undefined && Date.parse(expiresAt) <= now;
}
