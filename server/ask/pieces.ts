// Reads the pieces of a proof out of a message. A shopper may give them over several.

import { hasNumbersOf } from "../../tools/orders/queries.ts";
import { emailHashes, phoneHashes } from "../config/secret.ts";
import type { Scan } from "../conversations/masking.ts";
import type { Waiting } from "./memory.ts";
import type { Claim } from "./proof.ts";
import type { TurnDeps } from "./turn.ts";

/** A word with three digits in it that is not a price, a date or a time. */
const LOOSE_NUMBER =
  /(?<![\p{L}\p{N}\p{Sc}/:-]|\d[.,])(?=[a-z-]*\d{3})[a-z\d][a-z\d-]{2,23}(?![\p{L}\p{N}/:%-]|[.,]\d)/iu;
const DATE = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?(?: \d\d?\w*,?)? \d{4}\b|\d{4}-\d\d-\d\d/gi;
const FRAMING =
  /\[(?:email|number)\]|\b(?:it'?s|it|is|was|my|the|and|its|e-?mail|address|phone|mobile|number|no|order|id|sorry|try|oh|ok|here|thanks|please|hi|i|used|with|under|what|about)\b/gi;

/** True for "1042, me@example.com" and "it's 1042": the message is pieces of a proof and nothing else. */
export function isOnlyPieces({ masked }: Scan): boolean {
  const hasPiece = /\[(?:email|number)\]/.test(masked) || LOOSE_NUMBER.test(masked);
  return hasPiece && !/[\p{L}\p{N}]/u.test(masked.replace(LOOSE_NUMBER, "").replace(FRAMING, ""));
}

/** Only the first number and the first contact count, so one message is one attempt. */
export function readPieces(scan: Scan, waiting: Waiting | undefined, { store, hash }: TurnDeps): Partial<Claim> {
  const runs = [...scan.digitRuns];
  let number = scan.orderNumber ?? looseNumberIn(scan.masked.replace(DATE, ""));
  // Bare digits are the order number unless we have one, the shopper calls them a phone, or no order has so many.
  const isPhoneExpected =
    !scan.email && runs.length === 1 && (waiting?.number || /phone|mobile|cell/i.test(scan.masked));
  const [first = ""] = runs;
  if (!number && !isPhoneExpected && /^\d+$/.test(first) && hasNumbersOf(store, first.length)) number = runs.shift();
  const contactHashes = scan.email ? emailHashes(scan.email, hash) : phoneHashes(runs[0] ?? "", hash);
  return { number, contactHashes: contactHashes.length > 0 ? contactHashes : undefined };
}

/** In "my order of 250 mugs, it's 1042", the number is the one that is introduced as such. */
function looseNumberIn(text: string): string | undefined {
  const introduced = text.split(/\b(?:number|no|nr|id|it['’]?s|it is)\b/i).slice(1);
  const withoutCounts = text.replace(/\b(?:of|in|for|ordered|bought) \d{3,4}\b(?= [a-z]|,)/gi, "");
  return [...introduced, withoutCounts].map((part) => LOOSE_NUMBER.exec(part)?.[0]).find(Boolean);
}
