// A number in a workbook, as its format makes Excel show it.

import { dateFromSerial, format, getFormatInfo, isValidFormat } from "numfmt";
import { type Cell, ShownNumber } from "../table/format.ts";

const DAYS_FROM_1900_TO_1904 = 1462;
/** 31 December 9999. Excel shows a later day, or one before the first, as ####. */
const LAST_DAY = 2_958_465;
/** These show no more than the number itself, or lose digits that an order number or a barcode needs. */
const PLAIN_TYPES = new Set(["general", "text", "scientific"]);

export function createFormatter(written: string, countsFrom1904: boolean): (value: number) => Cell {
  const pattern = withoutLocale(written);
  const type = isValidFormat(pattern) ? getFormatInfo(pattern).type : "general";
  if (PLAIN_TYPES.has(type)) return (value) => value;
  if (type === "date" || type === "datetime") {
    return (value) => toDay(value + (countsFrom1904 ? DAYS_FROM_1900_TO_1904 : 0));
  }
  return (value) => {
    const text = format(pattern, value, { throws: false, nbsp: false }).trim();
    // An accountant's format shows zero as a dash, and a fraction is no way to write an amount.
    const isFigures = type !== "fraction" && (value !== 0 || /\d/.test(text));
    if (isFigures) return new ShownNumber(text, toAmount(text));
    return value === 0 ? 0 : new ShownNumber(text, value.toFixed(4));
  };
}

/** The language in "[$€-407]" would change the decimal mark. Its currency sign stays. */
function withoutLocale(pattern: string): string {
  return pattern.replace(/\[\$([^\]-]*)-[^\]]*\]/g, (_, sign) => (sign ? `[$${sign}]` : ""));
}

/** With no thousands mark and at least four decimals, "1,250" and "1.250" can each be read in only one way. */
function toAmount(text: string): string {
  const figures = /(\d[\d,]*)(?:\.(\d*))?/;
  return text.replace(figures, (_, whole, fraction = "") => `${whole.replaceAll(",", "")}.${fraction.padEnd(4, "0")}`);
}

/** In one spelling whatever the format's, so that the day and the month cannot be taken for each other. */
function toDay(serial: number): string {
  if (serial < 1 || serial > LAST_DAY) return "";
  const [year, month, day] = dateFromSerial(serial);
  return new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);
}
