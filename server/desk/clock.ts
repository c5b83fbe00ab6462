const formats = new Map<string, Intl.DateTimeFormat>();

/** The store's wall clock, as HH:MM. */
export function timeOfDay(timeMs: number, timezone: string): string {
  const format = formats.get(timezone) ?? new Intl.DateTimeFormat("sv", { timeZone: timezone, timeStyle: "short" });
  formats.set(timezone, format);
  return format.format(timeMs);
}
