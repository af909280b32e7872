// A moment in the address is a day, `2027-01-31`, or a time in UTC.

export function isDay(moment: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(moment);
}

export function dateOf(moment: string): Date {
  // Without a time of day it would be read as UTC.
  return new Date(isDay(moment) ? `${moment}T00:00` : moment);
}

/** What is no moment at all goes through as it is, for the service to refuse. */
export function instantOf(moment: string, edgeOfDay: "start" | "end"): string {
  const date = dateOf(moment);
  if (isDay(moment) && edgeOfDay === "end") date.setDate(date.getDate() + 1);
  return date.toJSON() ?? moment;
}

/** The local day and time of day, as date and time fields hold them. */
export function fieldsOf(moment: string): { day: string; time: string } {
  const date = new Date(moment);
  if (isDay(moment) || Number.isNaN(date.getTime())) return { day: isDay(moment) ? moment : "", time: "" };
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString();
  return { day: local.slice(0, 10), time: local.slice(11, 16) };
}

export function momentOf(day: string, time: string): string {
  return day && time ? (new Date(`${day}T${time}`).toJSON() ?? "") : day;
}

export function describeMoment(moment: string): string {
  const date = dateOf(moment);
  if (Number.isNaN(date.getTime())) return moment;
  return date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: isDay(moment) ? undefined : "short" });
}
