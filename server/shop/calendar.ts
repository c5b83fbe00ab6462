// Days are the store's own, written as YYYY-MM-DD so that they sort and compare as text.

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;

const formats = new Map<string, Intl.DateTimeFormat>();

export function dayOf(timeMs: number, timezone: string): string {
  const format = formats.get(timezone) ?? new Intl.DateTimeFormat("sv", { timeZone: timezone, dateStyle: "short" });
  formats.set(timezone, format);
  return format.format(timeMs);
}

export function monthOf(day: string): string {
  return day.slice(0, 7);
}

export function addDays(day: string, days: number): string {
  const date = new Date(`${day}T00:00:00Z`);
  date.setUTCDate(date.getUTCDate() + days);
  return date.toISOString().slice(0, 10);
}

export function isTimezone(name: string): boolean {
  try {
    dayOf(0, name);
    return true;
  } catch {
    return false;
  }
}
