// Numbers and yes-or-no cells, as exports and spreadsheets write them.

import { parseE4, toMoney } from "../../../tools/money.ts";
import { badCell } from "./rows.ts";

type DecimalMark = "." | ",";

/** A cell's digits and separators, without a currency sign or code on either side. */
function figuresOf(cell: string): string {
  const currency = /^(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3}|kr\.?|Rs\.?)|(?:\p{Sc}|[A-Z]{3}|kr\.?|zł|円)$/gu;
  return cell
    .normalize("NFKC")
    .replace(currency, "")
    .replace(/[\s'’]/g, "");
}

/** The mark that a cell proves to be the decimal one. "1,250" and "1.250" prove nothing. */
function markProvedBy(cell: string): DecimalMark | undefined {
  const figures = figuresOf(cell);
  const mark = /([.,])\d+$/.exec(figures)?.[1] as DecimalMark | undefined;
  if (!mark || !/^[\d.,]+$/.test(figures) || /^[1-9]\d{0,2}[.,]\d{3}$/.test(figures)) return undefined;
  const isRepeated = figures.indexOf(mark) !== figures.lastIndexOf(mark);
  return isRepeated ? otherMark(mark) : mark;
}

function otherMark(mark: DecimalMark): DecimalMark {
  return mark === "." ? "," : ".";
}

/** A reader of amounts that lets the file's other amounts settle what "1,250" means. An empty cell is null. */
export function amountReader(allAmounts: string[]): (cell: string, column: string) => number | null {
  const proved = new Set(allAmounts.flatMap((cell) => markProvedBy(cell) ?? []));
  const fileMark = proved.size === 1 ? [...proved][0] : undefined;
  return (cell, column) => {
    if (cell === "") return null;
    const figures = figuresOf(cell);
    const mark = markProvedBy(cell) ?? fileMark;
    if (!mark && /^\d+,\d{3}$/.test(figures)) {
      throw badCell(column, cell, "could have a decimal comma or a thousands comma; write it without the comma");
    }
    const amountE4 = parseFigures(figures, mark ?? ".");
    if (amountE4 === null) throw badCell(column, cell, "is not an amount such as 12.50");
    return amountE4;
  };
}

function parseFigures(figures: string, mark: DecimalMark): number | null {
  const [whole = "", fraction = "0", ...extra] = figures.split(mark);
  const groups = whole.split(otherMark(mark));
  const isGrouped = groups.length === 1 || /^\d{1,3}(?: \d{2,3})* \d{3}$/.test(groups.join(" "));
  if (extra.length > 0 || !isGrouped || !/\d/.test(figures)) return null;
  // A spreadsheet's own rounding error: 19.990000000000002.
  const isFloatNoise = /(?:0{7}|9{7})\d{0,2}$/.test(fraction) && fraction.length > 10;
  const decimal = `${groups.join("") || "0"}.${fraction}`;
  return parseE4(isFloatNoise ? Number(decimal).toFixed(4) : decimal);
}

/** A whole number such as 3, -2, 1,200 or 3.0. An empty cell is null. */
export function readCount(cell: string, column: string): number | null {
  if (cell === "") return null;
  const digits = cell
    .normalize("NFKC")
    .replace(/[.,]0{1,2}$/, "")
    .replace(/[.,\s'’](?=\d{3}(?!\d))/g, "")
    .replace(/^\((.*)\)$|^[−–](.*)$/, "-$1$2");
  if (!/^[+-]?\d{1,15}$/.test(digits)) throw badCell(column, cell, "is not a whole number");
  return Number(digits);
}

// A spreadsheet writes TRUE and FALSE in its own language.
const YES = /^(?:true|yes|y|1|wahr|vrai|verdadero|verdadeiro|vero|waar|sant|prawda|истина)$/i;
const NO = /^(?:false|no|n|0|falsch|faux|falso|onwaar|falskt|fałsz|ложь)$/i;

export function readYesNo(cell: string, column: string): boolean | null {
  if (cell === "") return null;
  if (!YES.test(cell) && !NO.test(cell)) throw badCell(column, cell, "is neither TRUE nor FALSE");
  return YES.test(cell);
}

/** For an amount with no others beside it. "1.250" is over a thousand only in a currency that has no decimals. */
export function amountIn(cell: string, currency: string | null): number | null {
  const hasNoDecimals = currency !== null && toMoney(0, currency).amount === "0";
  const likelyMark = hasNoDecimals && cell.includes(".") ? "," : ".";
  return parseFigures(figuresOf(cell), markProvedBy(cell) ?? likelyMark);
}
