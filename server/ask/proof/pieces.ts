// Reads the pieces of a proof out of a message. A shopper may give them over several.

import type { Catalog } from "../../../tools/catalog/queries.ts";
import { hasOrderWithDigits } from "../../../tools/orders/queries.ts";
import { toContentTerms } from "../../../tools/text/terms.ts";
import { emailHashes, phoneHashes } from "../../config/secret.ts";
import type { Scan } from "../../conversations/masking.ts";
import type { TurnDeps } from "../context.ts";
import type { Memory, Waiting } from "../memory.ts";
import type { Claim } from "./proof.ts";

/** A word with three digits in it that is not a price, a date or a time. */
const LOOSE_NUMBER =
  /(?<![\p{L}\p{N}\p{Sc}/:-]|\d[.,])(?=[a-z-]*\d{3})[a-z\d][a-z\d-]{2,23}(?![\p{L}\p{N}/:%-]|[.,]\d)/iu;
const DATE = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?(?: \d\d?\w*,?)? \d{4}\b|\d{4}-\d\d-\d\d/gi;
const MEASURE = /\b\d+ ?(?:ml|oz|mm|cm|k?g|lbs?|mah|w|watts?|pcs|pieces|units)\b/gi;
const FRAMING =
  /\[(?:email|number)\]|\b(?:it'?s|it|is|was|my|the|and|its|e-?mail|address|phone|mobile|number|no|order|id|sorry|try|oh|ok|here|thanks|please|hi|i|used|with|under|what|about)\b/gi;

interface Reading {
  pieces: Partial<Claim>;
  /** The message is "1042, me@example.com" or "it's 1042", and nothing else. */
  isOnlyProof: boolean;
}

export function readPieces(scan: Scan, { waiting, topic }: Memory, deps: TurnDeps, catalog: Catalog): Reading {
  const pieces = findPieces(scan, waiting, deps);
  const isExpected = waiting !== undefined || topic === "order";
  const isWhole = Boolean(pieces.number && pieces.contactHashes);
  if (isOnlyPieces(scan) && (isExpected || isWhole || scan.orderNumber || scan.email)) {
    return { pieces, isOnlyProof: true };
  }
  // A quantity beside an email is a sales lead, and must not cost a try at a proof.
  const isQuantity = !scan.orderNumber && countsProducts(scan.masked, pieces.number, catalog);
  return { pieces: isQuantity ? {} : pieces, isOnlyProof: false };
}

function isOnlyPieces(scan: Scan): boolean {
  const masked = scan.orderNumber ? scan.masked.replace(scan.orderNumber, "[number]") : scan.masked;
  const hasPiece = /\[(?:email|number)\]/.test(masked) || LOOSE_NUMBER.test(masked);
  return hasPiece && !/[\p{L}\p{N}]/u.test(masked.replace(LOOSE_NUMBER, "").replace(FRAMING, ""));
}

/** Only the first number and the first contact count, so one message is one attempt. */
function findPieces(scan: Scan, waiting: Waiting | undefined, { store, hash }: TurnDeps): Partial<Claim> {
  const runs = [...scan.digitRuns];
  let number = scan.orderNumber ?? findLooseNumber(scan.masked.replace(DATE, "").replace(MEASURE, ""));
  // Bare digits are the order number unless we have one, the shopper calls them a phone, or no order has so many.
  const isPhoneExpected =
    !scan.email && runs.length === 1 && (waiting?.number || /phone|mobile|cell/i.test(scan.masked));
  const [first = ""] = runs;
  if (!number && !isPhoneExpected && /^\d+$/.test(first) && hasOrderWithDigits(store, first.length))
    number = runs.shift();
  const contactHashes = scan.email ? emailHashes(scan.email, hash) : phoneHashes(runs[0] ?? "", hash);
  return { number, contactHashes: contactHashes.length > 0 ? contactHashes : undefined };
}

/** In "my order of 250 mugs, it's 1042", the number is the one that is introduced as such. */
function findLooseNumber(text: string): string | undefined {
  const introduced = text.split(/\b(?:number|no|nr|id|it['’]?s|it is)\b/i).slice(1);
  const withoutCounts = text.replace(/\b(?:of|in|for|ordered|bought) \d{3,4}\b(?= [a-z]|,)/gi, "");
  return [...introduced, withoutCounts].map((part) => LOOSE_NUMBER.exec(part)?.[0]).find(Boolean);
}

/** "I need 500", or "500 canvas totes". */
function countsProducts(message: string, number: string | undefined, catalog: Catalog): boolean {
  if (!number || !/^\d+$/.test(number)) return false;
  const [before = "", after = ""] = message.split(number);
  const following = toContentTerms(/^ ((?:\p{L}+ ?){1,3})/u.exec(after)?.[1] ?? "");
  return (
    catalog.anyInATitle(following) ||
    /\b(?:need|want|get|buy|to order|quantity|qty|budget(?: is| of)?):? $/i.test(before)
  );
}
