import { SaysoError } from "@sayso/protocol";
import type { Overview, OverviewQuery } from "@sayso/protocol/api";
import { QUARTER_HOUR_MS } from "../../stores/insights.ts";

export const DAY_MS = 86_400_000;

const RANGES = {
  "24h": { step: "hour", count: 24 },
  "7d": { step: "day", count: 7 },
  "30d": { step: "day", count: 30 },
} as const;

/** Quarters of an hour since 1970, from `first` up to but without `end`. */
export interface Period {
  first: number;
  end: number;
}

function formatIn(timeZone: string, options: Intl.DateTimeFormatOptions): (quarter: number) => string {
  try {
    const format = new Intl.DateTimeFormat("en", { ...options, timeZone });
    return (quarter) => format.format(quarter * QUARTER_HOUR_MS);
  } catch {
    throw new SaysoError("invalid_input", "timeZone must be an IANA name, such as Europe/Paris.");
  }
}

/** The hours or days of a range by the clocks of a time zone, oldest first. The last is still running. */
export function periodsOf(
  { range = "7d", timeZone = "UTC" }: OverviewQuery,
  now: number,
): { step: Overview["step"]; periods: Period[] } {
  const { step, count } = RANGES[range];
  const minuteOf = formatIn(timeZone, { minute: "numeric" });
  const dayOf = formatIn(timeZone, { day: "numeric" });
  const startOf = (quarter: number): number => {
    if (step === "hour") return quarter - Math.floor(Number(minuteOf(quarter)) / 15);
    const day = dayOf(quarter);
    let first = quarter;
    for (const stride of [64, 32, 16, 8, 4, 2, 1]) if (dayOf(first - stride) === day) first -= stride;
    return first;
  };
  const periods: Period[] = [];
  for (let end = Math.floor(now / QUARTER_HOUR_MS) + 1; periods.length < count; ) {
    const first = startOf(end - 1);
    periods.unshift({ first, end });
    end = first;
  }
  return { step, periods };
}
