// Reads a request. This is the last code that sees a shopper's email or phone: what leaves it is masked or hashed.

import type { Language } from "../../tools/answer.ts";
import { choose } from "../../tools/catalog/options.ts";
import { matchesOrderShape } from "../../tools/orders/queries.ts";
import { cut } from "../../tools/text/cut.ts";
import type { ToolContext } from "../../tools/tool.ts";
import { emailHashes, phoneHashes } from "../config/secret.ts";
import { type KnownNumbers, scan, withoutStreetAddresses } from "../conversations/masking.ts";
import { detectLanguage } from "../languages/detect.ts";
import { fillPlaceholders, resolveWording } from "../languages/wording.ts";
import type { TurnDeps } from "./context.ts";
import type { Memory } from "./memory.ts";
import { readPieces } from "./proof/pieces.ts";
import type { Claim } from "./proof/proof.ts";
import { type AskRequest, type Click, MAX_MESSAGE_LENGTH } from "./request.ts";

export interface Question {
  /** Masked. For a click or the form, a line that stands for it in the transcript. */
  message: string;
  /** The message as the transcript keeps it, where that has more than the planners see. */
  kept?: string;
  /** Where the message makes it plain. */
  language?: Language;
  click?: Click;
  /** The form, or a message that is only pieces of a proof. */
  isOnlyProof?: boolean;
  /** What this request adds to a proof. */
  pieces: Partial<Claim>;
  /** The message calls that number an order, or has a contact beside it, or follows talk of an order. */
  namesAnOrder?: boolean;
  /** The number among those pieces, when it is safe to show. It may still be a phone, so it is not stored bare. */
  orderNumber?: string;
}

type Asked = Partial<Pick<AskRequest, "message" | "order" | "click" | "lang">>;

export function readQuestion(request: Asked, deps: TurnDeps, memory: Memory, context: ToolContext): Question {
  const { order, click } = request;
  const wording = resolveWording(deps.config(), request.lang);
  if (order) {
    const contactHashes = order.email ? emailHashes(order.email, deps.hash) : phoneHashes(order.phone ?? "", deps.hash);
    // The number field takes anything, so a phone or a card put there by mistake must not be kept.
    const { masked } = scan(order.number);
    const orderNumber = masked === order.number ? masked : undefined;
    const message = fillPlaceholders(wording.asked_order, { number: masked });
    return { message, isOnlyProof: true, pieces: { number: order.number, contactHashes }, orderNumber };
  }
  if (click?.type === "person") return { message: wording.asked_person, click, pieces: {} };
  if (click && click.type !== "chip") return { message: nameRecord(click, context), click, pieces: {} };

  const known: KnownNumbers = {
    hasOrderShape: (number) => matchesOrderShape(deps.store, number),
    isProductCode: (digits) =>
      /^\d{12,13}$/.test(digits) && context.catalog.frequencies([digits]).get(digits)?.names === 1,
  };
  const scanned = scan(click?.text ?? request.message ?? "", known, memory.gaveCard && !click);
  // Normalising can make a message longer than it was sent.
  const kept = cut(scanned.masked, MAX_MESSAGE_LENGTH);
  const message = withoutStreetAddresses(kept);
  const { pieces, isOnlyProof } = readPieces({ ...scanned, masked: message }, memory, deps, context.catalog);
  const language = click ? undefined : detectLanguage(message);
  const isLikelyAnOrder = pieces.contactHashes !== undefined || memory.topic === "order";
  const namesAnOrder = scanned.orderNumber !== undefined || (pieces.number !== undefined && isLikelyAnOrder);
  return {
    message,
    kept,
    language,
    click: click ?? undefined,
    isOnlyProof,
    pieces,
    namesAnOrder,
    orderNumber: pieces.number,
  };
}

/** In the record's own words, since what a click carries is not masked. */
function nameRecord(click: Extract<Click, { id: string }>, { catalog, policies }: ToolContext): string {
  if (click.type === "passage") {
    const [passage] = policies.byIds([click.id]);
    return passage?.heading || passage?.page || "…";
  }
  const [product] = catalog.byIds([click.id]);
  if (!product) return "…";
  const { variants, label } = choose(product, click.options ?? []);
  return label && variants.length > 0 ? `${product.title}, ${label}` : product.title;
}
