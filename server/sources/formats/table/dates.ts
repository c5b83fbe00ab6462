// Dates, as exports and spreadsheets write them.

import { ADVICE } from "../../advice.ts";
import { normalizeKey } from "../../words.ts";
import { badCell } from "./rows.ts";

const MONTH_LANGUAGES = ["en", "fr", "de", "es", "it", "pt", "nl", "sv"];
let monthNames: string[] | undefined;

const NO_DATE = /^(?:0000-00-00.*|[-–—?]*|n\/?a|tb[acd]|none|null|no|not yet|pending)$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const YEAR_FIRST = /^(?<year>\d{4})[-/.年](?<month>\d{1,2})[-/.月](?<day>\d{1,2})(?!\d)/;
const COMPACT = /^(?<year>20\d\d)(?<month>\d\d)(?<day>\d\d)(?!\d)/;
const YEAR_LAST = /^(?<first>\d{1,2})(?<mark>[-/.])(?<second>\d{1,2})[-/.](?<year>\d{4}|\d{2})(?!\d)/;
const DAY_THEN_NAME =
  /^(?<day>\d{1,2})(?:st|nd|rd|th|er|\.)?[-/ ](?:de )?(?<name>\p{L}{3,10})\.?[-/, ]+(?:de )?(?<year>\d{4}|\d{2})(?!\d)/iu;
const NAME_THEN_DAY = /^(?<name>\p{L}{3,10})\.? (?<day>\d{1,2})(?:st|nd|rd|th)?,? (?<year>\d{4})(?!\d)/iu;
const TIME_WITH_ZONE = /[ T](?<time>\d{2}:\d{2}(?::\d{2})?)(?:\.\d+)? ?(?<zone>Z|UTC|GMT|[+-]\d{2}:?\d{2})$/;

export type DateOrder = "day_first" | "month_first";

export function inferDateOrder(cell: string): DateOrder | undefined {
  const parts = YEAR_LAST.exec(cell.replace(WEEKDAY, ""))?.groups;
  if (!parts) return undefined;
  if (Number(parts.second) > 12) return "month_first";
  return Number(parts.first) > 12 || parts.mark === "." ? "day_first" : undefined;
}

/** An instant when the cell names a time zone, a date alone when it does not, and null for an empty cell. */
export function readDate(cell: string, column: string, fileOrder: DateOrder | undefined): string | null {
  const date = parseDate(cell, fileOrder);
  if (date !== undefined) return date;
  if (!parseDate(cell, "day_first")) throw badCell(column, cell, "is not a date such as 2026-12-31");
  throw badCell(column, cell, `could have the day or the month first; ${ADVICE.ambiguous_date}`);
}

/** The same, but undefined for what is no date, or could be either of two. */
export function parseDate(text: string, fileOrder?: DateOrder): string | null | undefined {
  if (NO_DATE.test(text)) return null;
  const bare = text.replace(WEEKDAY, "");
  const parts = YEAR_LAST.exec(bare)?.groups;
  const order = inferDateOrder(bare) ?? fileOrder;
  if (parts && !order && Number(parts.first) !== Number(parts.second)) return undefined;
  const day = parseSerialDay(bare) ?? parseCalendarDay(bare, order);
  if (!day) return undefined;
  const { time, zone } = TIME_WITH_ZONE.exec(bare)?.groups ?? {};
  const instant = new Date(`${day}T${time}${zone?.replace(/UTC|GMT/, "Z").replace(/(\d\d)(\d\d)$/, "$1:$2")}`);
  return zone && !Number.isNaN(instant.getTime()) ? instant.toISOString() : day;
}

/** A spreadsheet's own count of days, which shows when a cell has lost its format. These span 2009 to 2064. */
function parseSerialDay(cell: string): string | null {
  const days = /^[45]\d{4}(?=$|[.,]\d+$)/.exec(cell)?.[0];
  return days ? new Date(Date.UTC(1899, 11, 30 + Number(days))).toISOString().slice(0, 10) : null;
}

/** Zero when no language has such a month, or two disagree. */
function findMonth(name: string): number {
  monthNames ??= (["long", "short"] as const).flatMap(listMonths);
  const key = normalizeKey(name);
  const months = new Set(monthNames.flatMap((month, index) => (month.startsWith(key) ? (index % 12) + 1 : [])));
  return months.size === 1 ? ([...months][0] ?? 0) : 0;
}

function listMonths(length: "long" | "short"): string[] {
  return MONTH_LANGUAGES.flatMap((language) => {
    const { format } = new Intl.DateTimeFormat(language, { month: length, timeZone: "UTC" });
    return Array.from({ length: 12 }, (_, month) => normalizeKey(format(Date.UTC(2000, month))));
  });
}

function parseCalendarDay(cell: string, order: DateOrder | undefined): string | null {
  const spellings = [YEAR_FIRST, COMPACT, YEAR_LAST, DAY_THEN_NAME, NAME_THEN_DAY];
  const parts = spellings.map((spelling) => spelling.exec(cell)?.groups).find(Boolean);
  if (!parts) return null;
  const [numberedDay, numberedMonth] =
    order === "day_first" ? [parts.first, parts.second] : [parts.second, parts.first];
  const namedMonth = parts.name && findMonth(parts.name);
  const month = Number(parts.month ?? namedMonth ?? numberedMonth);
  const day = Number(parts.day ?? numberedDay);
  const date = new Date(Date.UTC(Number(parts.year?.padStart(4, "20")), month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.toISOString().slice(0, 10) : null;
}
