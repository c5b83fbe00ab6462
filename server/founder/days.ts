// Days and months, as the digest and the console count and write them.

const DAY_FORMAT = new Intl.DateTimeFormat("en", { weekday: "short", day: "numeric", month: "short", timeZone: "UTC" });
const DATE_FORMAT = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeZone: "UTC" });
const MONTH_FORMAT = new Intl.DateTimeFormat("en", { month: "long", year: "numeric", timeZone: "UTC" });

export function formatDay(day: string): string {
  return DAY_FORMAT.format(new Date(day));
}

export function formatDate(day: string): string {
  return DATE_FORMAT.format(new Date(day));
}

export function formatMonth(month: string): string {
  return MONTH_FORMAT.format(new Date(month));
}

export function daysInMonth(month: string): number {
  const date = new Date(month);
  // Day 0 of the next month is this one's last.
  date.setUTCMonth(date.getUTCMonth() + 1, 0);
  return date.getUTCDate();
}
