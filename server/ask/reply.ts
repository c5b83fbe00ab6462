// What the shopper has been shown in one turn. Every part passes through here, so nothing is shown twice and an
// offer of a person comes last.

import { MAX_CARDS } from "../../tools/catalog/card.ts";
import type { Card, Part, PartOf } from "../../tools/parts.ts";
import type { ToolResult } from "../../tools/tool.ts";
import { handoffFor, inWords, type Setting } from "./setting.ts";

export class Reply {
  readonly parts: Part[] = [];
  readonly #setting: Setting;
  #closing: Part[] = [];
  #offersPerson = false;

  constructor(setting: Setting) {
    this.#setting = setting;
  }

  /** The cards on screen: those of the last `products` part. */
  get cards(): Card[] {
    return this.ofType("products").at(-1)?.products ?? [];
  }

  get isEmpty(): boolean {
    const hasOther = this.parts.some((part) => part.type !== "products");
    return !hasOther && this.cards.length === 0 && this.#closing.length === 0 && !this.#offersPerson;
  }

  get hasClosingNotice(): boolean {
    return this.#closing.some((part) => part.type === "notice");
  }

  ofType<Type extends Part["type"]>(type: Type): PartOf<Type>[] {
    return this.parts.filter((part): part is PartOf<Type> => part.type === type);
  }

  /** Returns the parts to send now. */
  show(...parts: Part[]): Part[] {
    const fresh: Part[] = [];
    for (const part of parts.map((one) => inWords(one, this.#setting))) {
      if (part.type === "handoff") this.#offersPerson = true;
      else if (this.#isNew(part)) {
        this.parts.push(part);
        fresh.push(part);
      }
    }
    return fresh;
  }

  /** One step's results. Its searches share one set of cards, which replaces any earlier set. */
  showStep(results: ToolResult[]): Part[] {
    const parts = results.flatMap((result) => result.parts);
    const others = parts.filter((part) => part.type !== "products").sort((a, b) => isAForm(a) - isAForm(b));
    const lists = parts.filter((part) => part.type === "products").map((part) => part.products);
    if (lists.length === 0) return this.show(...others);

    const products = takeInTurn(lists);
    const compare = lists.length === 1 && parts.some((part) => part.type === "products" && part.compare);
    const found = results.filter(hasCards);
    this.#closing = (found.length > 0 ? found : results).flatMap((result) => result.closing ?? []);
    const changesScreen = products.length > 0 || this.cards.length > 0;
    return this.show(
      ...(changesScreen ? [{ type: "products" as const, products, compare: compare || undefined }] : []),
      ...others,
    );
  }

  /** What was held back for the end of the turn. */
  finish(): Part[] {
    const closing = this.show(...this.#closing);
    if (!this.#offersPerson) return closing;
    const handoff: Part = handoffFor(
      this.#setting,
      this.#closing.some(({ type }) => type === "handoff") ? this.cards : [],
    );
    this.parts.push(handoff);
    return [...closing, handoff];
  }

  #isNew(part: Part): boolean {
    const key = keyOf(part);
    return part.type === "products"
      ? key !== JSON.stringify(this.cards)
      : !this.parts.some((shown) => keyOf(shown) === key);
  }
}

export function hasCards(result: ToolResult): boolean {
  return result.parts.some((part) => part.type === "products" && part.products.length > 0);
}

/** A turn's parts without the cards that later ones replaced. */
export function onScreen(parts: Part[]): Part[] {
  const lastCards = parts.findLast((part) => part.type === "products");
  return parts.filter((part) => part.type !== "products" || part === lastCards);
}

/** A form comes after what there is to read, next to where the shopper types. */
function isAForm({ type }: Part): number {
  return Number(type === "order_form");
}

function keyOf(part: Part): string {
  if (part.type === "products") return JSON.stringify(part.products);
  if (part.type === "notice") return `notice ${part.code}`;
  if (part.type === "quote") return `quote ${part.id}`;
  return part.type === "order" ? `order ${part.order.number}` : part.type;
}

/** The first of each list, then the second of each, until the cards run out. */
function takeInTurn(lists: Card[][]): Card[] {
  const ranks = Array.from({ length: MAX_CARDS }, (_, rank) => lists.flatMap((cards) => cards[rank] ?? []));
  return [...new Map(ranks.flat().map((card) => [card.id, card])).values()].slice(0, MAX_CARDS);
}
