import type { ReactNode } from "react";
import { createStore } from "./store.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const ticks = createStore(0);
setInterval(() => ticks.set(Date.now()), 15_000);

/** The present, for a component that should be drawn again as time passes. */
export function useNow(): number {
  ticks.use();
  return Date.now();
}

/** `1 call`, `2,000 calls` */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** `45 seconds`, `5 minutes`, `24 hours`, `7 days` */
export function formatDuration(milliseconds: number): string {
  if (milliseconds < MINUTE) return plural(Math.round(milliseconds / 1000), "second");
  if (milliseconds < 59.5 * MINUTE) return plural(Math.round(milliseconds / MINUTE), "minute");
  if (milliseconds < 2 * DAY) return plural(Math.round(milliseconds / HOUR), "hour");
  return plural(Math.round(milliseconds / DAY), "day");
}

export function formatTime(time: string | number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** `5 minutes ago` or `in 2 hours`, kept fresh, with the full time on hover. `short` gives `5 min`, for the past. */
export function Time({ at, short }: { at: string | number; short?: boolean }): ReactNode {
  const date = new Date(at);
  const ahead = date.getTime() - useNow();
  const distance = formatDuration(Math.abs(ahead));
  const near = short ? "now" : ahead > 5000 ? "in under a minute" : "just now";
  const far = short ? distance.replace(/ (min|h|d).*/, " $1") : ahead > 0 ? `in ${distance}` : `${distance} ago`;
  return (
    <time dateTime={date.toISOString()} title={formatTime(at)}>
      {Math.abs(ahead) < MINUTE ? near : far}
    </time>
  );
}
