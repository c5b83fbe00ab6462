// Numbers and yes-or-no cells, as exports and spreadsheets write them.

import type { Stock } from "../../../../tools/catalog/records.ts";
import { parseE4, toMoney } from "../../../../tools/money.ts";
import { ADVICE } from "../../advice.ts";
import { createLookup, stockNamed } from "../../words.ts";
import { badCell } from "./rows.ts";

export type DecimalMark = "." | ",";

/** Shift_JIS has one byte for the yen sign and the backslash. */
const SIGN = String.raw`(?:\\|[A-Z]{0,3}\p{Sc}(?:[A-Z]{2}$)?|[A-Z]{3}|(?:[Ss]?[Ff]r|[Kk]r|Rs|Rp|RM|R|S/|zł|Kč|Ft|lei|TL|руб|р|грн|лв|円|元|원|[Ee]uros?|eur|usd|gbp)\.?)`;
const AROUND_FIGURES = new RegExp(`^${SIGN}{1,2}|${SIGN}{1,2}$`, "gu");
/** Longer than any amount, and short enough that no pattern here can be made slow. */
const MAX_AMOUNT_LENGTH = 60;

/** A cell's digits and separators, without a currency on either side, an "each", or the dash of "12,-". */
function stripCurrency(cell: string): string {
  if (/^[\d.]*$/.test(cell)) return cell;
  return cell
    .slice(0, MAX_AMOUNT_LENGTH)
    .normalize("NFKC")
    .replace(/[\s'’]/g, "")
    .replace(/\/?(?:each|ea\.?)$/i, "")
    .replace(AROUND_FIGURES, "")
    .replace(/(?<=\d[.,])[-–]+$/, "00");
}

/** The mark that a cell proves to be the decimal one. "1,250" and "1.250" prove nothing. */
export function inferDecimalMark(cell: string): DecimalMark | undefined {
  const figures = stripCurrency(cell);
  const mark = /([.,])\d+$/.exec(figures)?.[1] as DecimalMark | undefined;
  if (!mark || !/^[\d.,]+$/.test(figures) || /^[1-9]\d{0,2}[.,]\d{3}$/.test(figures)) return undefined;
  const isRepeated = figures.indexOf(mark) !== figures.lastIndexOf(mark);
  return isRepeated ? otherMark(mark) : mark;
}

function otherMark(mark: DecimalMark): DecimalMark {
  return mark === "." ? "," : ".";
}

/** What there is to go on when a cell does not prove its own decimal mark. */
interface AmountHints {
  /** What the merchant said, or the file's other amounts prove. */
  mark: DecimalMark | undefined;
  currency: string | null;
  isPointDecimal: boolean;
  isCommaThousands: boolean;
}

export function readAmount(cell: string, column: string, hints: AmountHints): number | null {
  if (/^(?:|n\/a|[-–—]+|null)$/i.test(cell)) return null;
  const cents = /^(\d{1,4}) ?[¢￠]$/.exec(cell)?.[1];
  if (cents) return Number(cents) * 100;
  const figures = stripCurrency(cell);
  const written = /^\d+([.,])\d{3}$/.exec(figures)?.[1] as DecimalMark | undefined;
  const mark = inferDecimalMark(cell) ?? hints.mark ?? (written ? guessMark(written, hints) : ".");
  if (!mark) {
    const name = written === "," ? "comma" : "point";
    throw badCell(column, cell, `could have a decimal ${name} or a thousands ${name}; ${ADVICE.ambiguous_decimal}`);
  }
  const amountE4 = /[¢￠]/.test(cell) ? null : parseFigures(figures, mark);
  if (amountE4 === null) throw badCell(column, cell, "is not an amount such as 12.50");
  return amountE4;
}

/** For "1,250" or "1.250". Dinars have three decimals, and yen have none. */
function guessMark(written: DecimalMark, hints: AmountHints): DecimalMark | undefined {
  const decimals = hints.currency && (toMoney(0, hints.currency).amount.split(".")[1] ?? "").length;
  if (decimals === 3) return written;
  if (decimals === 0) return otherMark(written);
  return (written === "." ? hints.isPointDecimal : hints.isCommaThousands) ? "." : undefined;
}

function parseFigures(figures: string, mark: DecimalMark): number | null {
  const [whole = "", fraction = "0", ...extra] = figures.split(mark);
  const groups = whole.split(otherMark(mark));
  const isGrouped = groups.length === 1 || /^\d{1,3}(?: \d{2,3})* \d{3}$/.test(groups.join(" "));
  if (extra.length > 0 || !isGrouped || !/\d/.test(figures)) return null;
  return roundToE4(`${groups.join("") || "0"}.${fraction}`);
}

/** A formula or a tax leaves more decimals than we keep: 19.990000000000002, or 12.396694. Half goes up. */
export function roundToE4(decimal: string): number | null {
  const [, kept = decimal, next = "0"] = /^(\d+\.\d{4})(\d)\d*$/.exec(decimal) ?? [];
  const amountE4 = parseE4(kept);
  return amountE4 === null ? null : amountE4 + (next >= "5" ? 1 : 0);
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
const answerNamed = createLookup({
  yes: `true, yes, y, 1, wahr, vrai, verdadero, verdadeiro, vero, waar, sant, prawda, истина, ja, oui, sí, sim, tak, да,
    evet, はい, 是, checked`,
  no: `false, no, n, 0, falsch, faux, falso, onwaar, falskt, fałsz, ложь, nein, non, não, nee, nej, nie, нет, hayır,
    いいえ, 否, unchecked`,
});

/** A bare "x" is neither, since people write it for both. */
export function yesOrNo(cell: string): "yes" | "no" | undefined {
  if (/^[✓✔☑✅]/u.test(cell)) return "yes";
  return /^[✗✘✕✖❌☐]/u.test(cell) ? "no" : answerNamed(cell);
}

export function readYesNo(cell: string, column: string): boolean | null {
  if (cell === "") return null;
  const answer = cell.startsWith("-") ? undefined : yesOrNo(cell.replace(/(?<=\d)[.,]0+$/, ""));
  if (!answer) throw badCell(column, cell, "is neither TRUE nor FALSE");
  return answer === "yes";
}

/** A count, a yes or no, or words such as "Sold out". What is none of those says nothing of stock. */
export function readStock(cell: string): Stock {
  const answer = /\d/.test(cell) ? undefined : yesOrNo(cell);
  if (answer) return answer === "yes" ? "in_stock" : "sold_out";
  const count = /^[>(]?\s*([-−–]?)(\d[\d.,\s'’]*)\+?\)?\s*(?:pcs|units|left|available|in stock)?$/i.exec(cell);
  if (!count) return stockNamed(cell.replace(/\([1-9][^)]*\)$/, "")) ?? "unknown";
  return !count[1] && !cell.startsWith("(") && /[1-9]/.test(count[2] ?? "") ? "in_stock" : "sold_out";
}

/** For an amount with no others beside it. Null when it is not one. */
export function parseAmount(cell: string, currency: string | null): number | null {
  const hints = { mark: undefined, currency, isPointDecimal: true, isCommaThousands: true };
  const mark = inferDecimalMark(cell) ?? guessMark(cell.includes(",") ? "," : ".", hints) ?? ".";
  return parseFigures(stripCurrency(cell), mark);
}
