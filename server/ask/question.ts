// Reads a request. This is the last code that sees a shopper's email or phone: what leaves it is masked or hashed.

import { choose } from "../../tools/catalog/options.ts";
import type { Catalog } from "../../tools/catalog/queries.ts";
import { cut } from "../../tools/text/cut.ts";
import { contentTermsOf } from "../../tools/text/terms.ts";
import type { ToolContext } from "../../tools/tool.ts";
import { emailHashes, phoneHashes } from "../config/secret.ts";
import { scan } from "../conversations/masking.ts";
import { en } from "../languages/en.ts";
import { fillPlaceholders, type Wording } from "../languages/wording.ts";
import type { Memory } from "./memory.ts";
import { isOnlyPieces, readPieces } from "./pieces.ts";
import type { Claim } from "./proof.ts";
import { type AskRequest, type Click, MAX_MESSAGE_LENGTH } from "./request.ts";
import { type Clause, hasRoute, type Reading, type Route, readMessage } from "./router.ts";
import type { TurnDeps } from "./turn.ts";

export interface Question {
  /** Masked. For a click or the form, a line that stands for it in the transcript. */
  message: string;
  reading: Reading;
  /** A click, the form or a bare piece of a proof, which code answers with no model call. */
  isForCode: boolean;
  /** The card, option or section that was clicked. */
  picked?: Extract<Click, { id: string }>;
  /** What this request adds to a proof. */
  pieces: Partial<Claim>;
  /** The number among those pieces, when it is safe to store and show. */
  orderNumber?: string;
}

interface Surroundings {
  deps: TurnDeps;
  memory: Memory;
  context: ToolContext;
  wording: Wording;
}

/** The router reads English, so our own chips are read as their English lines in every language. */
const CHIPS = ["chip_products", "chip_order", "chip_returns"] as const;

export function readQuestion(request: AskRequest, { deps, memory, context, wording }: Surroundings): Question {
  const { order, click } = request;
  if (order) {
    const contactHashes = order.email ? emailHashes(order.email, deps.hash) : phoneHashes(order.phone ?? "", deps.hash);
    // The number field takes anything, so a phone or a card put there by mistake must not be kept.
    const { masked } = scan(order.number);
    const orderNumber = masked === order.number ? masked : undefined;
    const message = fillPlaceholders(wording.asked_order, { number: masked });
    return { ...forCode(message, "order"), pieces: { number: order.number, contactHashes }, orderNumber };
  }
  if (click?.type === "person") return forCode(wording.asked_person, "person");
  if (click?.type === "product") return { ...forCode(nameOfCard(click, context), "product"), picked: click };
  if (click?.type === "passage") {
    const [passage] = context.policies.byIds([click.id]);
    return { ...forCode(passage?.heading || passage?.page || "…", "policy"), picked: click };
  }
  const text = click?.text ?? request.message ?? "";
  const chip = click && CHIPS.find((key) => wording[key] === text);
  const typed = readTyped(deps, chip ? en[chip] : text, memory, context);
  const message = chip ? text : typed.message;
  return { ...typed, message, isForCode: typed.isForCode || Boolean(click), orderNumber: typed.pieces.number };
}

/** In the record's own words, since what a click carries is not masked. */
function nameOfCard({ id, options = [] }: Extract<Click, { type: "product" }>, { catalog }: ToolContext): string {
  const [product] = catalog.byIds([id]);
  if (!product) return "…";
  const { variants, label } = choose(product, options);
  return label && variants.length > 0 ? `${product.title}, ${label}` : product.title;
}

function forCode(message: string, route: Route): Question {
  return { message, reading: { clauses: [{ route, text: message }], bansProse: true }, isForCode: true, pieces: {} };
}

function readTyped(deps: TurnDeps, typed: string, memory: Memory, context: ToolContext): Question {
  const scanned = scan(typed);
  // Normalising can make a message longer than it was sent.
  const message = cut(scanned.masked, MAX_MESSAGE_LENGTH);
  const pieces = readPieces(scanned, memory.waiting, deps);
  const isWhole = Boolean(pieces.number && pieces.contactHashes);
  const followsAnOrder = memory.waiting !== undefined || memory.routes?.includes("order");
  if (isOnlyPieces(scanned) && (followsAnOrder || isWhole || scanned.orderNumber || scanned.email)) {
    return { ...forCode(message, "order"), pieces };
  }

  const reading = readMessage(message, memory, context);
  const { clauses } = reading;
  if (hasRoute(clauses, "order")) return { message, reading, isForCode: false, pieces };
  // A number beside an email is a proof only when the talk is of an existing order. Otherwise it is a sales lead.
  const isBarePair = isWhole && !hasRoute(clauses, "policy", "person");
  const mayBeProof = scanned.orderNumber || isBarePair || (pieces.contactHashes && memory.waiting);
  const isShopping = hasRoute(clauses, "product") || (!scanned.orderNumber && countsProducts(message, context.catalog));
  if (!mayBeProof || isShopping) return { message, reading, isForCode: false, pieces: {} };
  const order: Clause = { route: "order", text: message };
  return { message, reading: { ...reading, clauses: [...clauses, order] }, isForCode: false, pieces };
}

/** "I need 500", or "500 canvas totes". */
function countsProducts(message: string, catalog: Catalog): boolean {
  const following = contentTermsOf(/\d{3} ((?:\p{L}+ ?){1,3})/u.exec(message)?.[1] ?? "");
  return (
    catalog.anyInATitle(following) ||
    /\b(?:need|want|get|buy|order|quantity|qty|budget(?: is| of)?):? \d/i.test(message)
  );
}
