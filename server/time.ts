// Days are the store's own, written as YYYY-MM-DD so that they sort and compare as text.

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;

const formats = new Map<string, Intl.DateTimeFormat>();

/** Making a format takes far longer than using it, and a page may write hundreds of times. */
export function dateTimeFormat(locale: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = JSON.stringify([locale, options]);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, options);
  formats.set(key, format);
  return format;
}

export function toStoreDay(timeMs: number, timezone: string): string {
  // Swedish writes dates and times as ISO 8601 does.
  return dateTimeFormat("sv", { timeZone: timezone, dateStyle: "short" }).format(timeMs);
}

interface Clock {
  now(): number;
  config(): { store: { timezone: string } };
}

export function storeToday({ now, config }: Clock): string {
  return toStoreDay(now(), config().store.timezone);
}

/** The store's wall clock, as HH:MM. */
export function timeOfDay(timeMs: number, timezone: string): string {
  return dateTimeFormat("sv", { timeZone: timezone, timeStyle: "short" }).format(timeMs);
}

export function toMonth(day: string): string {
  return day.slice(0, 7);
}

export function addDays(day: string, days: number): string {
  const date = new Date(`${day}T00:00:00Z`);
  date.setUTCDate(date.getUTCDate() + days);
  return date.toISOString().slice(0, 10);
}

export function daysInMonth(month: string): number {
  const date = new Date(month);
  // Day 0 of the next month is this one's last.
  date.setUTCMonth(date.getUTCMonth() + 1, 0);
  return date.getUTCDate();
}

export function isTimezone(name: string): boolean {
  try {
    toStoreDay(0, name);
    return true;
  } catch {
    return false;
  }
}
