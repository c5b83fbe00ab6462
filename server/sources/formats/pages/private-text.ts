// Any shopper can have any passage quoted to them, so a page that holds the store's private records is refused whole.

import { blockLines } from "../../../../tools/policy/records.ts";
import { InputError } from "../../../errors.ts";
import { splitList } from "../../words.ts";
import type { Piece } from "./piece.ts";

/** A bare "Cost" is not here, since a table of shipping rates has one. */
const PRIVATE_COLUMN =
  /^(?:our cost|cost price|cost per item|cost of goods|(?:gross )?profit(?: margin)?|mark-?up|supplier (?:cost|price)|einkaufspreis|order (?:number|no|id)|order #|customer (?:name|email|phone)|buyer(?: name)?)(?:\W{0,3}|\s*\(.{1,8}\))$/i;
/** Any one of these may stand in a policy, but two are the paperwork of one customer's order. */
const PAPERWORK = [
  /^(?:tax )?(?:invoice|receipt|packing (?:slip|list)|delivery note|rechnung|lieferschein|facture|factura)\W*(?:$|(?:no|number|nr|n°)?\W*[A-Z-]{0,5}\d{3})/im,
  /(?:^|\t)(?:order|bestellung|bestellnummer|commande|pedido)\W*(?:no|number|nr|id|n°)?\W*[A-Z-]{0,5}\d{3}/im,
  /(?:^|\t)(?:(?:bill(?:ed)?|sold) to|billing address|rechnungsadresse|adresse de facturation) ?(?::|\t|$)/im,
  /(?:^|\t)(?:(?:ship(?:ped)?|deliver) to|(?:shipping|delivery) address|lieferadresse|adresse de livraison) ?(?::|\t|$)/im,
];
const MAX_PAPERWORK_LENGTH = 4000;
/** What a writer puts on a note that shoppers must not see. It counts only as a whole label, never within a sentence. */
const PRIVATE_LABEL =
  /^(?:(?:strictly |private (?:and|&) )?confidential|(?:for )?(?:internal|staff|employees?)(?: use)? only|(?:internal|staff|private) (?:notes?|memo)|notes? (?:to|for) staff|do not (?:publish|distribute|share with customers)|not for (?:customers|publication)|vertraulich|nur für den internen gebrauch|confidentiel|usage interne|confidencial|uso interno)$/i;
/** Lower down, these may be a box's measurements or a kind of beer. */
const PRIVATE_TITLE = /^(?:internal|draft|private|intern|entwurf|brouillon|borrador)$/i;

/** It has the code of a file that is no export, so that in a folder it is named and left out. */
export class PrivateTextError extends InputError {
  /** A clause, such as "it lists 60 email addresses". */
  readonly reason: string;

  constructor(name: string, reason: string) {
    const advice = "If it is a page for shoppers, take that part out. Import orders or products as CSV or .xlsx.";
    super("unknown_format", `${name} is not read as a policy page: ${reason}. ${advice}`);
    this.reason = reason;
  }
}

export function refusePrivateText(name: string, pieces: Piece[], title: string): void {
  const reason = describePrivateText(pieces, title);
  if (reason) throw new PrivateTextError(name, `${reason}, and any shopper could have that quoted to them`);
}

function describePrivateText(pieces: Piece[], title: string): string | undefined {
  const label = findPrivateLabel(pieces, title);
  if (label) return `it is marked "${label}"`;
  const contacts = findContactList(pieces, title);
  if (contacts) return `it lists ${contacts}`;
  const column = pieces.map(findPrivateColumn).find(Boolean);
  if (column) return `it has a table with the column "${column}"`;
  return isPaperwork(pieces) ? "it looks like a customer's invoice or packing slip" : undefined;
}

function findPrivateLabel(pieces: Piece[], title: string): string | undefined {
  const splitIntoLabels = (line: string): string[] => splitList(line.slice(0, 200), /[:.!*()[\]|–—]| - /);
  const labels = pieces.flatMap((piece) => {
    if (piece.kind === "heading") return splitIntoLabels(piece.text);
    return piece.kind === "paragraph" ? piece.text.split("\n").flatMap((line) => splitIntoLabels(line)[0] ?? []) : [];
  });
  const inTitle = splitIntoLabels(title).find((label) => PRIVATE_TITLE.test(label) || PRIVATE_LABEL.test(label));
  return inTitle ?? labels.find((label) => PRIVATE_LABEL.test(label));
}

/** A privacy policy names such things in its tables too, but gives no figures for them. */
function findPrivateColumn(piece: Piece): string | undefined {
  if (piece.kind !== "table") return undefined;
  const rows = piece.rows.filter((cells) => cells.filter(Boolean).length > 1);
  const [header = [], first = []] = rows;
  const hasFigures = first.some((cell) => /^\W{0,3}[A-Z-]{0,5}\d[\d.,\s-]*\W{0,3}$/.test(cell));
  return hasFigures ? header.find((cell) => PRIVATE_COLUMN.test(cell)) : undefined;
}

/** Such marks open a document. Far into a long page they are a help text's examples. */
function isPaperwork(pieces: Piece[]): boolean {
  const lines = pieces.flatMap((piece) => (piece.kind === "heading" ? piece.text : blockLines(piece)));
  const opening = lines.join("\n").slice(0, MAX_PAPERWORK_LENGTH);
  const marks = PAPERWORK.flatMap((pattern) => pattern.exec(opening)?.[0] ?? []);
  return marks.length > 1 && marks.some((mark) => /\d/.test(mark));
}

// Tells a list of people's emails, phones or street addresses from the few that a store gives for itself.

const EMAIL = /(?<![\p{L}\d._%+-])[\p{L}\d._%+-]{1,64} ?[@＠] ?[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{2,63}){1,5}/gu;
/** With a country code; with a leading zero; as North America groups it; or ten digits in a run. */
const PHONE =
  /(?<![\w.,/+-])(?:\+\d(?:[ ().-]{0,2}\d){7,13}|\(?0\d(?:[ )./-]{0,2}\d){7,10}|(?:1[ .-])?\(?\d{3}\)?[ .-]?\d{3}[ .-]?\d{4})(?![\w@])/g;
/** A date, a range of postcodes, or a number that is free to call. */
const NOT_A_PRIVATE_PHONE = /^\d\d[./-]\d\d[./-]\d{4}|^\d{4,5} ?- ?\d{5}$|^\W*[01]?\W*8(?:00|33|44|55|66|77|88)/;
const STREET =
  /\b\d{1,5}[a-z]?,? (?:\p{Lu}[\p{L}.']{1,20} ){1,3}(?:St|Street|Rd|Road|Ave|Avenue|Ln|Lane|Dr|Drive|Blvd|Way|Court|Ct|Close|Place|Terrace)\b|\p{L}{2,30}(?:stra(?:ß|ss)e|str\.|weg|gasse|straat) \d{1,4}|\b\d{1,4},? (?:rue|avenue|boulevard|chemin) [\p{L}' ]{3,25}|\b(?:Calle|Avenida|Via|Rua) \p{Lu}[\p{L} ]{2,25},? \d{1,4}/gu;

/** A mailbox that is named for a job, such as returns@ or uk.support@. */
const ROLE_MAILBOX =
  /(?:^|[._-])(?:info|hello|hi|help|support|care|service|customer(?:[._-]?(?:care|service|support))s?|contact|sales|orders?|returns?|refunds?|shipping|billing|accounts?|admin|office|shop|store|team|press|media|pr|marketing|wholesale|trade|partners?|jobs|careers|legal|privacy|dpo|gdpr|data[._-]?protection|compliance|security|abuse|copyright|dmca|warranty|claims|repairs?|art|artwork|quotes?|enquiries|inquiries|feedback|kontakt|kundenservice|datenschutz|poststelle|bonjour|sav|retours?|contacto|hola|ventas)(?:[._-][a-z]+)?@/i;
/** A line that says whose number or address it gives, and that is no person. */
const NAMES_A_BUSINESS =
  /\b(?:(?:call|text|visit|contact|reach|write to) us|our|store|shop|branch|showroom|warehouse|office|headquarters|support|helpline|hotline|customer (?:care|service)|returns|fax|mon(?:day)?\W+(?:to\W+)?(?:fri|sat|sun)\w*|ups|usps|fedex|dhl|dpd|royal mail|boutique|magasin|filiale|tienda)\b/i;
/** A heading under which a store names its own people and places. */
const OWN_CONTACTS =
  /^[\d.\s]*(?:(?:how to )?(?:contact|reach|find|visit|about) us|contact(?: (?:information|details|info))?|get in touch|(?:meet )?(?:our|the) (?:team|staff|stores|shops|offices|locations|showrooms)|(?:store )?locations|store (?:locator|finder)|imprint|legal notice|impressum|kontakt|filialen|nous contacter|contactez-nous|nos (?:boutiques|magasins)|mentions légales|contacto|contatti|contato|お問い合わせ)\W*$/i;

/** Three are a list when there is little else on the page, and six whatever surrounds them. */
const SHORT_LIST = 3;
const LONG_LIST = 6;
const MAX_LINES_PER_CONTACT = 6;
/** A store's own people share a domain or two, and no contact page names more of them than this. */
const MAX_OWN_DOMAINS = 3;
const MAX_OWN_EMAILS = 20;

interface Line {
  text: string;
  isUnderOwnContacts: boolean;
}

/** What the page lists, such as "60 email addresses". Undefined when it lists no people. */
function findContactList(pieces: Piece[], title: string): string | undefined {
  const lines = toLines(pieces, title);
  const others = lines.filter((line) => !line.isUnderOwnContacts);
  const personal = others.filter(({ text }) => !NAMES_A_BUSINESS.test(text));
  const emails = findEmails(lines);
  const couldBeStaff = countDomains(emails) <= MAX_OWN_DOMAINS && emails.length <= MAX_OWN_EMAILS;
  const phones = findDistinct(personal, PHONE).filter((phone) => !NOT_A_PRIVATE_PHONE.test(phone)).length;
  const streets = findDistinct(personal, STREET).length;
  const strangers = (couldBeStaff ? findEmails(others) : emails).length;
  const firms = countDomains(findDistinct(lines, EMAIL));
  const fillsThePage = (count: number): boolean => count >= SHORT_LIST && lines.length <= count * MAX_LINES_PER_CONTACT;

  if (strangers >= LONG_LIST || fillsThePage(strangers)) return `${strangers} email addresses`;
  if (phones >= LONG_LIST || fillsThePage(phones)) return `${phones} phone numbers`;
  // A long privacy policy gives the street and the mailbox of each firm that it shares data with.
  if (fillsThePage(streets)) return `${streets} street addresses`;
  return firms >= LONG_LIST && fillsThePage(firms) ? `email addresses at ${firms} firms` : undefined;
}

function countDomains(emails: string[]): number {
  return new Set(emails.map((email) => email.split("@")[1])).size;
}

function toLines(pieces: Piece[], title: string): Line[] {
  /** The level of the heading that opened a part about the store's own contacts, while that part lasts. */
  let ownLevel = OWN_CONTACTS.test(title) ? 0 : undefined;
  return pieces.flatMap((piece) => {
    if (piece.kind === "heading") {
      if (ownLevel !== undefined && piece.level <= ownLevel) ownLevel = undefined;
      if (OWN_CONTACTS.test(piece.text)) ownLevel ??= piece.level;
    }
    const texts = piece.kind === "heading" ? [piece.text] : blockLines(piece).flatMap((text) => text.split("\n"));
    return texts.map((text) => ({ text, isUnderOwnContacts: ownLevel !== undefined }));
  });
}

function findEmails(lines: Line[]): string[] {
  return findDistinct(lines, EMAIL).filter((email) => !ROLE_MAILBOX.test(email));
}

function findDistinct(lines: Line[], pattern: RegExp): string[] {
  const matches = lines.flatMap(({ text }) => text.match(pattern) ?? []);
  return [...new Set(matches.map((match) => match.toLowerCase()))];
}
