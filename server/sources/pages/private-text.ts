// Any shopper can have any passage quoted to them, so a page that holds the store's private records is refused whole.

import { blockLines } from "../../../tools/policy/records.ts";
import { InputError } from "../../errors.ts";
import { findContactList } from "./contacts.ts";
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
  const contacts = findContactList(pieces, title);
  if (contacts) return `it lists ${contacts}`;
  const column = pieces.map(findPrivateColumn).find(Boolean);
  if (column) return `it has a table with the column "${column}"`;
  return isPaperwork(pieces) ? "it looks like a customer's invoice or packing slip" : undefined;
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
