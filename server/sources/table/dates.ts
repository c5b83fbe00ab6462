// Dates, as exports and spreadsheets write them.

import { badCell } from "./rows.ts";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const YEAR_FIRST = /^(?<year>\d{4})[-/.](?<month>\d{1,2})[-/.](?<day>\d{1,2})(?!\d)/;
const YEAR_LAST = /^(?<first>\d{1,2})(?<mark>[-/.])(?<second>\d{1,2})[-/.](?<year>\d{4}|\d{2})(?!\d)/;
const DAY_THEN_NAME = /^(?<day>\d{1,2})[- ](?<name>[a-z]{3,9})\.?[-, ]+(?<year>\d{4}|\d{2})(?!\d)/i;
const NAME_THEN_DAY = /^(?<name>[a-z]{3,9})\.? (?<day>\d{1,2}),? (?<year>\d{4})(?!\d)/i;
const TIME_WITH_ZONE = /[ T](?<time>\d{2}:\d{2}(?::\d{2})?)(?:\.\d+)? ?(?<zone>Z|UTC|[+-]\d{2}:?\d{2})$/;

type Order = "day_first" | "month_first";

function orderProvedBy(cell: string): Order | undefined {
  const parts = YEAR_LAST.exec(cell)?.groups;
  if (!parts) return undefined;
  if (Number(parts.second) > 12) return "month_first";
  return Number(parts.first) > 12 || parts.mark === "." ? "day_first" : undefined;
}

/**
 * A reader of dates that lets the file's other dates settle what 01/02/2026 means. It gives an instant when the
 * cell names a time zone, a date alone when it does not, and null for an empty cell.
 */
export function dateReader(allDates: string[]): (cell: string, column: string) => string | null {
  const proved = new Set(allDates.flatMap((cell) => orderProvedBy(cell) ?? []));
  const fileOrder = proved.size === 1 ? [...proved][0] : undefined;
  return (cell, column) => {
    if (cell === "") return null;
    const parts = YEAR_LAST.exec(cell)?.groups;
    const order = orderProvedBy(cell) ?? fileOrder;
    if (parts && !order && Number(parts.first) !== Number(parts.second)) {
      throw badCell(column, cell, "could have the day or the month first; write dates as 2026-12-31");
    }
    const day = calendarDay(cell, order);
    if (!day) throw badCell(column, cell, "is not a date such as 2026-12-31");
    const { time, zone } = TIME_WITH_ZONE.exec(cell)?.groups ?? {};
    const instant = new Date(`${day}T${time}${zone?.replace("UTC", "Z").replace(/(\d\d)(\d\d)$/, "$1:$2")}`);
    return zone && !Number.isNaN(instant.getTime()) ? instant.toISOString() : day;
  };
}

function calendarDay(cell: string, order: Order | undefined): string | null {
  const spellings = [YEAR_FIRST, YEAR_LAST, DAY_THEN_NAME, NAME_THEN_DAY];
  const parts = spellings.map((spelling) => spelling.exec(cell)?.groups).find(Boolean);
  if (!parts) return null;
  const [numberedDay, numberedMonth] =
    order === "day_first" ? [parts.first, parts.second] : [parts.second, parts.first];
  const namedMonth = parts.name && MONTHS.indexOf(parts.name.slice(0, 3).toLowerCase()) + 1;
  const month = Number(parts.month ?? namedMonth ?? numberedMonth);
  const day = Number(parts.day ?? numberedDay);
  const date = new Date(Date.UTC(Number(parts.year?.padStart(4, "20")), month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.toISOString().slice(0, 10) : null;
}
