// Finds emails, phones and payment cards in a message and masks them. Only the masked text is stored or sent on.

import { cut, printable } from "../../tools/text/cut.ts";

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
/** Those patterns start again at every letter, which is slow in a long run of them. */
const MAY_HAVE_EMAIL = /@|%40|[ ([{]at[ )\]}]/i;
/** No message is longer as it was sent, but normalising turns one sign into as many as 18. */
const MAX_SCANNED_LENGTH = 4000;

const CARD =
  /(?<!\p{Nd})(?:\p{Nd}{4}(?:(?:[\s.,-]{1,3}\p{Nd}{4}){2}[\s.,-]{1,3}\p{Nd}{3,4}|[\s.-]\p{Nd}{6}[\s.-]\p{Nd}{4,5})|(?<!\+)\p{Nd}{14,19})(?!\p{Nd})/gu;

const CARD_DETAILS = "[card details]";
const MONTH_NAME = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?`;
/** Neither part of a longer figure, nor a price, nor a count of something: "$120", "12/01/2026", "250 mugs". */
const standalone = (digits: string): string =>
  String.raw`(?<![\d#\p{Sc}]|\d[.,-])(?:${digits})(?![\d%\p{Sc}]|[./-]\d| ?(?:ml|oz|gsm|of|each|(?:[a-z-]+ )?(?!thanks|expires|ends|digits|was|has|its|pls)[a-z-]+[^\Wsui]s)\b)`;
const EXPIRY = String.raw`(?<!\d[./-])(?:0?[1-9]|1[0-2]) ?[/|-] ?(?:20)?[2-4]\d`;
/** These could be anything, unless a label or the card's number stands just before. */
const LOOSE_EXPIRY = String.raw`(?:0?[1-9]|1[0-2]|${MONTH_NAME})[ ./|-]{0,3}(?:20)?[2-4]\d`;
const EXPIRY_LABEL = String.raw`(?:\b(?:exp(?:ir[\p{L}]{1,6})?|(?:valid|good) (?:thru|through|until|till|to)|vence|vencimiento|caducidad|validade|gültig bis|ablauf\p{L}{0,5}|mm/yy)|有効期限)(?:\.? date)?`;
const CODE_LABEL = String.raw`(?:\b(?:cvv2?|cv2|ccv|cvn|csc|(?<!\d ?)cvc2?(?! \d{4})|(?:security|verification|card) (?:code|number|value)|cryptogramme|c[oó]d(?:igo|e) de s[eé](?:g|c)ur\p{L}{3,5}|(?:karten)?prüf(?:nummer|ziffer)|sicherheitscode)|セキュリティコード|رمز الأمان)`;
const LOOSE_CODE_LABEL = String.raw`\b(?:cvc2?|cid|code|c[oó]digo|pin|sec|digits|back)`;
const JOINER = String.raw`(?:[\s:=#.,;|/(は-]|\b(?:is|are|it['’]?s|and|on|the|back|code|number|es|est|ist)\b|é){0,10}`;
const AFTER_CARD = String.raw`\[card (?:number|details)\]`;
const following = (label: string, digits: string): RegExp => new RegExp(`(${label}${JOINER})${digits}`, "giu");

/** Each keeps its first group. These are a card's wherever they stand. */
const PLAIN_CARD_DETAILS = [
  following(CODE_LABEL, String.raw`\d{3,4}(?![\d%]|[.,/]\d| ?gsm)`),
  following(String.raw`^\W{0,9}(?:(?:and|the|my|its) ){0,2}${EXPIRY_LABEL}`, standalone(EXPIRY)),
  new RegExp(String.raw`^()\s*${EXPIRY}[\s,;|/]{1,3}\d{3,4}\W*$`, "gu"),
];
const SPEAKS_OF_CARD =
  /\[card (?:number|details)\]|\b(?:(?<!(?:gift|business|greeting|post|loyalty|id)\W)card|visa|master ?card|amex|carte|tarjeta|cartão|kreditkarte)\b|カード/iu;
/** These are a card's in a message that speaks of one. */
const LABELLED_CARD_DETAILS = [following(EXPIRY_LABEL, standalone(LOOSE_EXPIRY))];
/** These are a card's beside its other details. A date that follows "by" or "on" is a deadline. */
const BARE_CARD_DETAILS = [
  following(AFTER_CARD, String.raw`${LOOSE_EXPIRY}[\s,;|/-]{1,3}\d{3,4}(?!\d)`),
  new RegExp(String.raw`()(?<!\b(?:by|on|before|for|until|since) )${standalone(EXPIRY)}`, "giu"),
  following(LOOSE_CODE_LABEL, standalone(String.raw`\d{3,4}`)),
  following(AFTER_CARD, standalone(String.raw`${LOOSE_EXPIRY}|\d{3,4}`)),
  /(^|[\s,;])(?<!\b(?:order|number|no\.?|need|want|buy|qty|quantity):? )\d{3}(?=[\s.!]*$)/giu,
];

const STREET_NAME = String.raw`(?:(?!(?:for|of|to|with|and|in|on|at|by|the|a)\b)[\p{L}\d'.-]{1,20} ){1,3}`;
const STREET_ADDRESS = new RegExp(
  [
    String.raw`\b\d{1,5}[a-z]?,? ${STREET_NAME}(?:street|st|road|rd|avenue|ave|boulevard|blvd|lane|ln|terrace|crescent|parkway|highway|hwy)\b(?! \p{L}+s\b)`,
    // "500 USB drive" is a product, so these count only where an address is being given.
    String.raw`(?<=\b(?:to|at|is|address):? )\d{1,5}[a-z]?,? ${STREET_NAME}(?:drive|dr|way|court|ct|place|pl|close|circle|square)\b`,
    String.raw`\b\d{1,4},? (?:rue|avenue|boulevard|chemin|allée|impasse)(?: [\p{L}'’-]{1,20}){1,4}`,
    String.raw`\b(?:calle|avenida|paseo|rua|travessa)(?: \p{L}{1,20}){1,4},? (?:n[º°o]\.? ?)?\d{1,5}\b`,
    String.raw`(?<!\p{L})[\p{L}-]{2,30} ?(?:stra(?:ß|ss)e|str\.|weg|allee|gasse|platz) \d{1,4}[a-z]?\b`,
    String.raw`\bp\.? ?o\.? box \d{1,6}`,
  ].join("|"),
  "giu",
);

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
export const MASKED = /\[(?:email|number|address|card number|card details)\]/g;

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

export function scan(message: string, known = NONE_KNOWN, followsCard = false): Scan {
  const emails: string[] = [];
  let text = cut(printable(message).replace(INVISIBLE, "").normalize("NFKC"), MAX_SCANNED_LENGTH);
  for (const pattern of MAY_HAVE_EMAIL.test(text) ? EMAILS : []) {
    text = text.replace(pattern, (written) => {
      emails.push(plainEmail(written));
      return "[email]";
    });
  }
  text = withoutCardNumbers(text, followsCard);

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

/** Masks a card's number, expiry and code. A shopper may give those over several messages: see `followsCard`. */
export function withoutCardNumbers(text: string, followsCard = false): string {
  const mask = (written: string, patterns: RegExp[]): string =>
    patterns.reduce((masked, pattern) => masked.replace(pattern, `$1${CARD_DETAILS}`), written);
  let masked = mask(text.replace(CARD, "[card number]"), PLAIN_CARD_DETAILS);
  if (followsCard || SPEAKS_OF_CARD.test(masked)) masked = mask(masked, LABELLED_CARD_DETAILS);
  return followsCard || hasCardDetails(masked) ? mask(masked, BARE_CARD_DETAILS) : masked;
}

export function hasCardDetails(masked: string): boolean {
  return masked.includes("[card number]") || masked.includes(CARD_DETAILS);
}

/** The store may need an address that a shopper gives it, so it is kept. No planner does. */
export function withoutStreetAddresses(text: string): string {
  return text.replace(STREET_ADDRESS, "[address]");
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
