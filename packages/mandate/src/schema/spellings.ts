const MONTHS = "january february march april may june july august september october november december".split(" ");
const UNITS = /^(\d+)? ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)$/;
const CLOCK = /(?:t|,? )(\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)? ?(?:z|utc|gmt)?(?:([+-]\d\d):?(\d\d)?)?$/;

const twoDigits = (digits: string | number): string => String(digits).padStart(2, "0");

/** `24 Hours` as `24h`. Anything else is returned for the schema to refuse. */
export function tidyDuration(typed: string): string {
  const [, count = "1", unit] = UNITS.exec(typed.trim().toLowerCase()) ?? [];
  return unit ? `${count}${unit[0]}` : typed;
}

/** A date that can be read only one way, as RFC 3339. With no zone it is UTC; with no time, the start of the day. */
export function tidyInstant(typed: string): string {
  if (typed.length > 64) return typed;
  const text = typed.trim().toLowerCase().replace(/\s+/g, " ");
  const clock = CLOCK.exec(text);
  const day = readDay(text.slice(0, clock?.index));
  if (!day) return typed;
  const [, hour = "0", minute = "00", second = "00", fraction = "", zoneHour, zoneMinute = "00"] = clock ?? [];
  const zone = zoneHour && Number(zoneHour + zoneMinute) !== 0 ? `${zoneHour}:${zoneMinute}` : "Z";
  return `${day.map(twoDigits).join("-")}T${twoDigits(hour)}:${minute}:${second}${fraction}${zone}`;
}

function readDay(text: string): (string | number)[] | undefined {
  const yearFirst = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return yearFirst.slice(1);
  const withoutWeekday = text.replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /, "");
  const { day, month, year } =
    (
      /^(?<day>\d\d?)(?:st|nd|rd|th)?[ -](?<month>[a-z]{3,})[,.]?[ -](?<year>\d{4})$/.exec(withoutWeekday) ??
      /^(?<month>[a-z]{3,})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/.exec(withoutWeekday)
    )?.groups ?? {};
  if (!day || !month || !year) return undefined;
  return [year, MONTHS.findIndex((name) => name.startsWith(month)) + 1, day];
}
