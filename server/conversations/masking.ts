// Finds emails, phones and card numbers in a message and masks them. Only the masked text is stored or sent on.

import { printable } from "../../tools/text/cut.ts";

const LOCAL = String.raw`[\p{L}\p{N}_][\p{L}\p{M}\p{N}._%+'&=-]{0,127}`;
const LABEL = String.raw`[\p{L}\p{N}][\p{L}\p{M}\p{N}-]{0,62}`;
const SPELLED_AT = String.raw` ?[(\[{]at[)\]}] ?`;
const SPELLED_DOT = String.raw`(?: ?[(\[{]dot[)\]}] ?| dot | \. )`;
const DOMAIN = String.raw`${LABEL}(?:(?:\.|${SPELLED_DOT})${LABEL})*(?:\.|${SPELLED_DOT})\p{L}{2,24}`;

/** Written plainly, spelled out as people do to dodge a filter, mistyped with no dot, or with odd signs in it. */
const EMAILS = [
  new RegExp(`${LOCAL}(?: ?@ ?|%40|${SPELLED_AT})${DOMAIN}`, "giu"),
  new RegExp(
    String.raw`${LOCAL} at (?=${LABEL}${SPELLED_DOT}|(?<=mail.{0,80})|(?:gmail|yahoo|outlook|hotmail|icloud)\.)${DOMAIN}`,
    "giu",
  ),
  new RegExp(String.raw`${LOCAL}@\p{L}${LABEL}(?:,\p{L}{2,4}\b)?`, "giu"),
  new RegExp(String.raw`\S{1,64}@${DOMAIN}`, "giu"),
];

const CARD =
  /(?<!\d)(?:\d{4}(?:(?:[ .,-]{1,3}\d{4}){2}[ .,-]{1,3}\d{3,4}|[ .-]\d{6}[ .-]\d{4,5})|(?<!\+)\d{14,19})(?!\d)/g;
const DIGIT_RUN = /\+?\(?\p{Nd}(?:[\s()./·•_−\p{Pd}]{0,3}\p{Nd}){6,}/gu;
const DATE = /^(?:\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{4})$/;
const RANGE = /^(\d{1,5}\.\d\d|\d{1,3}00?) ?[-–] ?(\d{1,5}\.\d\d|\d{1,3}00)$/;
const MAX_PRICE_LENGTH = 8;

/** A phone's address book pastes these in. Joiners stay, since emoji and some scripts need them. */
const INVISIBLE = /(?!\u200c|\u200d)\p{Cf}/gu;

const ORDER_TOKEN = String.raw`([a-z]{0,10}-?\d{3,20}(?:-\d{1,20}){0,2}(?:-?[a-z])?)(?![\p{L}\p{N}]|[.,]\d)`;
const AFTER_HASH = new RegExp(`#\\s?${ORDER_TOKEN}`, "iu");
/** "My order 1042" names an order, while "to order 250" and "order 250 mugs" ask for a quantity. */
const AFTER_ORDER = new RegExp(
  String.raw`(?<!\b(?:to|i|we|wanna|lets|minimum|bulk) )\border(?:\s|:|\b(?:number|no\.?|nr\.?|id|is|was)(?![a-z]))*${ORDER_TOKEN}` +
    String.raw`(?! (?:of|pcs|(?:(?!(?:is|was|has|status|says|for|and|with|but)\b)[a-z-]+ ){0,2}(?!(?:was|has|says|thanks|details|items|needs|shows|seems)\b)[a-z-]+[^\Wsui]s)\b)`,
  "iu",
);

/** Something with a digit in it, and the word before, which may be its prefix: "SE 1003". */
const CODE =
  /(?<![\p{L}\p{N}])(#\s?|\p{L}{1,10}[.:]? )?((?:[\p{L}\p{N}]{1,20}[-_/.]){0,4}\p{L}{0,20}\p{N}[\p{L}\p{N}]{0,20}(?:[-_/.][\p{L}\p{N}]{1,20}){0,4})/gu;
const MAX_CODES = 8;

/** What stands in a masked message for the details that were taken out. */
export const MASKED = /\[(?:email|number|card number)\]/g;

export interface Scan {
  masked: string;
  email?: string;
  /** Long runs of digits, in order. Each is a phone or a long order number. */
  digitRuns: string[];
  /** A number that the message itself calls an order: "#1042", "order 1042". */
  orderNumber?: string;
}

/** What only the store's records can tell. */
export interface KnownNumbers {
  hasOrderShape(number: string): boolean;
  /** A barcode has as many digits as a phone, and is no secret. */
  isProductCode(digits: string): boolean;
}

const NONE_KNOWN: KnownNumbers = { hasOrderShape: () => false, isProductCode: () => false };

export function scan(message: string, known = NONE_KNOWN): Scan {
  const emails: string[] = [];
  let text = printable(message).replace(INVISIBLE, "").normalize("NFKC");
  for (const pattern of EMAILS) {
    text = text.replace(pattern, (written) => {
      emails.push(plainEmail(written));
      return "[email]";
    });
  }
  text = withoutCardNumbers(text);

  const usual = AFTER_HASH.exec(text) ?? AFTER_ORDER.exec(text);
  const named = findByShape(text, known) ?? (usual && { number: usual[1], end: usual.index + usual[0].length });
  // The order number is masked apart from what follows it, so that a phone right after it is read by itself.
  const split = named?.end ?? 0;
  const runs: string[] = [];
  const masked = [text.slice(0, split), text.slice(split)].map((part) => maskDigitRuns(part, runs, known)).join("");
  const orderNumber = named?.number;
  return { masked, email: emails[0], orderNumber, digitRuns: runs.filter((run) => !orderNumber?.includes(run.trim())) };
}

/** The first thing that is shaped as the store's order numbers are, and is no ordinary number such as a quantity. */
function findByShape(text: string, known: KnownNumbers): { number: string; end: number } | undefined {
  for (const { 0: written, 1: word = "", 2: code = "", index } of [...text.matchAll(CODE)].slice(0, MAX_CODES)) {
    const isIntroduced = /^(?:#|order|number|no|nr)\W*$/i.test(word);
    const isUnusual = /[\p{L}/_]/u.test(code) || (isIntroduced && code.length < 3);
    const number = [word.trim() && !isIntroduced ? written : "", isUnusual ? code : ""].find(
      (one) => one && known.hasOrderShape(one) && !DATE.test(one),
    );
    if (number) return { number, end: index + written.length };
  }
  return undefined;
}

export function withoutCardNumbers(text: string): string {
  return text.replace(CARD, "[card number]");
}

function plainEmail(written: string): string {
  return written
    .replace(new RegExp(`${SPELLED_AT}| at |%40`, "i"), "@")
    .replace(new RegExp(SPELLED_DOT, "gi"), ".")
    .replaceAll(" ", "");
}

function maskDigitRuns(text: string, runs: string[], known: KnownNumbers): string {
  return text.replace(DIGIT_RUN, (run, offset: number) => {
    const [, from, to] = RANGE.exec(run) ?? [];
    const isPrice = /\p{Sc}/u.test(text[offset - 1] ?? "") && run.length <= MAX_PRICE_LENGTH;
    if (DATE.test(run) || Number(from) < Number(to) || isPrice || known.isProductCode(run)) return run;
    // "1042 202 555 0142" is an order number and then a phone.
    const pair = /^([1-9]\d{3,})\s+(\(?(?:\d\D*){10,})$/.exec(run);
    runs.push(...(pair ? pair.slice(1) : [run]));
    return "[number]";
  });
}
