// Days and months, as the digest and the console count and write them.

const DAY = new Intl.DateTimeFormat("en", { weekday: "short", day: "numeric", month: "short", timeZone: "UTC" });
const DATE = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeZone: "UTC" });
const MONTH = new Intl.DateTimeFormat("en", { month: "long", year: "numeric", timeZone: "UTC" });

export function dayText(day: string): string {
  return DAY.format(new Date(day));
}

export function dateText(day: string): string {
  return DATE.format(new Date(day));
}

export function monthText(month: string): string {
  return MONTH.format(new Date(month));
}

export function daysIn(month: string): number {
  const date = new Date(month);
  // Day 0 of the next month is this one's last.
  date.setUTCMonth(date.getUTCMonth() + 1, 0);
  return date.getUTCDate();
}
