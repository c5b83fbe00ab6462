// Draws an Answer, from either planner. Every word that it returns is a record's, a figure that code worked out, or
// fixed wording. The one exception is the `text` part, at tell_shopper's level 3.

import type { Answer, LEADS, Pointer } from "../../tools/answer.ts";
import { MAX_CARDS, toCard, toDetailedCard } from "../../tools/catalog/card.ts";
import { findColorLimit } from "../../tools/catalog/imprint.ts";
import { MAX_DETAILS, quoteSizeChart, splitLines } from "../../tools/catalog/lines.ts";
import { isSoldInBulk, lacksImprint } from "../../tools/catalog/pricing.ts";
import type { Listing } from "../../tools/catalog/queries.ts";
import { type Selection, selectionSchema, totalQuantity } from "../../tools/catalog/selection.ts";
import { toOrderCard } from "../../tools/orders/lookup-order.ts";
import { hasNumber } from "../../tools/orders/records.ts";
import type { Card, Part, PartOf } from "../../tools/parts.ts";
import { cutExcerpt } from "../../tools/policy/excerpt.ts";
import { buildQuotes, MAX_QUOTED_LENGTH, MAX_QUOTES } from "../../tools/policy/quote.ts";
import { joinBlocks, type Passage } from "../../tools/policy/records.ts";
import { cut, printable, shorten, splitSentences } from "../../tools/text/cut.ts";
import type { ToolResult } from "../../tools/tool.ts";
import { markCartUrl } from "../conversations/clicks.ts";
import { listChips } from "./chips.ts";
import type { Turn, TurnDeps } from "./context.ts";
import { createFixedLines, type FixedLines } from "./fixed-lines.ts";

const MAX_SENTENCE_LENGTH = 600;
const MAX_NEARBY = 5;
/** Someone who wants this many is a bulk buyer, even at a store that lists no quantity prices. */
const BULK_QUANTITY = 12;

type Lead = (typeof LEADS)[number];
/** Each introduces records, and is dropped when there are none. */
const NEEDS_CARDS: Lead[] = ["found", "closest", "listing", "compared"];
const NEEDS_RECORDS: Lead[] = ["partly", "unsure"];
/** These leave the shopper with no way on but a person. */
const NEEDS_A_PERSON: Lead[] = ["cannot_change", "switched_off"];
const ABOUT_PRODUCTS: Lead[] = ["none", ...NEEDS_CARDS, "partly", "no_products", "no_others", "not_listed"];

export interface Plan {
  by: "claude" | "local" | "code";
  answer: Answer;
  /** The records that the planner was shown, which are all that it may point at. */
  shown: ToolResult["shown"][];
  /** The local planner agrees that the message is about products alone. */
  mayShowSentence?: boolean;
}

interface Picked {
  product: Listing;
  pointer: Pointer;
  selection: Selection;
}

/** `drawn` is what the proof has shown in this turn already. */
export function drawAnswer(turn: Turn, plan: Plan, drawn: Part[]): Part[] {
  const parts = drawRecordsAndLines(turn, plan, drawn);
  const { sentence } = plan.answer;
  if (turn.deps.config().verbs.tell_shopper === 3 && isShownAtLevel3(plan, [...drawn, ...parts])) {
    const said = parts.filter((part) => !(part.type === "notice" && NEEDS_CARDS.includes(part.code as Lead)));
    return [{ type: "text", text: cleanSentence(sentence) }, ...said];
  }
  if (parts.length > 0 || drawn.length > 0) return parts;
  return [createFixedLines(turn, plan.answer.language).notice("help")];
}

/** Whether there is anything to show for an answer. */
export function canDraw(turn: Turn, plan: Plan, drawn: Part[]): boolean {
  return drawRecordsAndLines(turn, plan, drawn).length > 0;
}

export function isShownAtLevel3({ answer, mayShowSentence }: Plan, parts: Part[]): boolean {
  const isOnlyProducts = answer.passages.length === 0 && !parts.some(({ type }) => /quote|order/.test(type));
  const hasCards = parts.some(({ type }) => type === "products");
  const isAllowed = Boolean(mayShowSentence) && isOnlyProducts && ABOUT_PRODUCTS.includes(answer.lead);
  return isAllowed && (hasCards || answer.lead === "no_products") && cleanSentence(answer.sentence) !== "";
}

export function cleanSentence(sentence: string): string {
  return cut(printable(sentence), MAX_SENTENCE_LENGTH);
}

export function drawStatus(turn: Turn): Part {
  return { type: "status", text: createFixedLines(turn, turn.language).wording.waiting };
}

export function drawFailure(deps: TurnDeps, lang: string | undefined): Part[] {
  const fixed = createFixedLines({ deps, lang, caseReference: null });
  return [fixed.notice("failed"), fixed.handoff()];
}

/** One short line, then the cards, quotes and orders, then a question with its chips, and last a person. */
function drawRecordsAndLines(turn: Turn, plan: Plan, drawn: Part[]): Part[] {
  const { answer } = plan;
  const fixed = createFixedLines(turn, answer.language);
  const picked = pickProducts(turn, plan);
  const cards = picked.map((one) => drawCard(turn, answer, one, picked.length, fixed));
  const charts = picked.flatMap(({ product, pointer }) => quoteSizeChart(product, pointer.lines) ?? []);
  const quotes = [...charts, ...drawQuotes(turn, plan)];
  const others = offerSections(turn, plan, quotes);
  const lastQuote = quotes.at(-1);
  if (lastQuote && answer.lead !== "not_covered") lastQuote.others = others;

  const parts: Part[] = drawLead(turn, answer.lead, cards, quotes, fixed).map((notice) =>
    notice.code === "not_covered" ? { ...notice, others } : notice,
  );
  const compare = (answer.lead === "compared" && cards.length > 1) || undefined;
  if (cards.length > 0) parts.push({ type: "products", products: cards, compare });
  const lacksTotal = picked.some(
    ({ product, selection }) => totalQuantity(selection) && lacksImprint(product, selection),
  );
  if (lacksTotal) parts.push(fixed.notice("no_estimate"));
  parts.push(...quotes, ...drawOrders(turn, answer, drawn, fixed), ...drawQuestion(turn, answer, picked, fixed));

  const wantsAQuote = picked.some(isBulkOrder);
  const offersPerson = answer.offerPerson || NEEDS_A_PERSON.includes(answer.lead) || wantsAQuote || lacksTotal;
  if (offersPerson && !drawn.some(({ type }) => type === "handoff"))
    parts.push(fixed.handoff(wantsAQuote ? cards : []));
  return parts;
}

function drawLead(turn: Turn, lead: Lead, cards: Card[], quotes: Part[], fixed: FixedLines): PartOf<"notice">[] {
  if (lead === "none" || (NEEDS_CARDS.includes(lead) && cards.length === 0)) return [];
  if (NEEDS_RECORDS.includes(lead) && cards.length + quotes.length === 0) return [];
  if (lead === "compared" && cards.length < 2) return [];
  const notice = fixed.notice(lead === "greeting" ? "help" : lead === "thanks" ? "closing" : lead);
  const offersCategories = lead === "no_products" && cards.length === 0;
  return [offersCategories ? { ...notice, chips: listChips("use", [], turn, fixed) } : notice];
}

/** An id or a line that the planner was not shown is dropped, as is a product that is no longer on show. */
function pickProducts({ context: { catalog } }: Turn, { answer, shown }: Plan): Picked[] {
  const seen = shown.flatMap((records) => records?.products ?? []);
  const picked = new Map<string, Picked>();
  for (const pointer of answer.products) {
    const id = (seen.find(({ id }) => id === pointer.id) ?? seen.find(({ title }) => title === pointer.id))?.id;
    const [product] = id && !picked.has(id) && picked.size < MAX_CARDS ? catalog.byIds([id]) : [];
    if (!product) continue;
    const seenLines = seen.flatMap((one) => (one.id === id ? one.lines : []));
    const lines = [...new Set(pointer.lines)].filter((line) => seenLines.includes(line));
    picked.set(product.id, { product, pointer: { ...pointer, lines }, selection: readSelection(answer, pointer) });
  }
  return [...picked.values()];
}

/** A number that is out of range gets no estimate at all, since one without it would be for something else. */
function readSelection({ quantity, split, imprintColors }: Answer, { options }: Pointer): Selection {
  const amounts = selectionSchema.safeParse({ quantity: quantity || undefined, split, imprintColors }).data;
  return { ...amounts, ...selectionSchema.safeParse({ options }).data };
}

function drawCard(turn: Turn, answer: Answer, picked: Picked, count: number, fixed: FixedLines): Card {
  const { product, pointer, selection } = picked;
  const { get_products, tell_shopper } = turn.deps.config().verbs;
  const isDetailed = answer.showOptions ?? (answer.lead === "compared" || (count === 1 && pointer.lines.length === 0));
  const card = (isDetailed && get_products > 0 ? toDetailedCard : toCard)(product, selection, turn.message);
  card.cartUrl &&= markCartUrl(card.cartUrl, product.platform, turn.conversationId);

  const limit = lacksImprint(product, selection) ? findColorLimit(product)?.line : undefined;
  const lines = splitLines(product);
  const chart = quoteSizeChart(product, pointer.lines)?.text.split("\n") ?? [];
  const details = [...new Set([...(limit ? [limit] : []), ...pointer.lines])]
    .flatMap((number) => lines[number - 1] ?? [])
    .filter((line) => !chart.includes(line))
    .slice(0, MAX_DETAILS);
  if (details.length === 0) return card;
  // A mark stands beside the lines that it rests on, so that the shopper can check it.
  const { mark: code } = pointer;
  const mark = code !== "none" && tell_shopper >= 2 ? { code, text: fixed.wording[`mark_${code}`] } : undefined;
  return { ...card, details, mark };
}

function pickPassages({ context: { policies } }: Turn, { shown }: Plan, ids: string[]): Passage[] {
  const seen = new Set(shown.flatMap((records) => records?.passageIds ?? []));
  const passages = policies.byIds(ids.filter((id) => seen.has(id)));
  return passages.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

/** The local planner only ranks, so its quote is labelled as the closest, and a long one is cut to what bears. */
function drawQuotes(turn: Turn, plan: Plan): PartOf<"quote">[] {
  const { lead, passages: ids, highlight = [] } = plan.answer;
  const passages = lead === "not_covered" ? [] : pickPassages(turn, plan, ids).slice(0, MAX_QUOTES);
  const closest = plan.by === "local" || undefined;
  const quoted = closest ? passages.map((passage) => cutExcerpt(passage, turn.message, MAX_QUOTED_LENGTH)) : passages;
  return buildQuotes(quoted).map((quote) => ({ ...quote, closest, ...findHighlights(quote, highlight) }));
}

/** The planner names a row by its first cell and a sentence by its first words. Only the page's own words come back. */
function findHighlights({ rows = [], blocks }: PartOf<"quote">, openings: string[]): Partial<PartOf<"quote">> {
  const markedRows = rows.flatMap(([first = ""], index) => (index > 0 && openings.includes(first) ? index : []));
  const sentences = splitSentences(joinBlocks(blocks.filter(({ kind }) => kind !== "table")));
  const starts = openings.filter((opening) => opening.trim().includes(" "));
  const marked = sentences.filter((sentence) => starts.some((start) => sentence.startsWith(start)));
  return {
    markedRows: markedRows.length > 0 ? markedRows : undefined,
    markedSentences: marked.length > 0 && sentences.length > 1 ? marked : undefined,
  };
}

/** Sections that may still help, and the whole of one that was cut. Parts of one section differ by their first words. */
function offerSections(turn: Turn, plan: Plan, quotes: PartOf<"quote">[]): PartOf<"quote">["others"] {
  const { passages: ids, nearby = [] } = plan.answer;
  const all = pickPassages(turn, plan, [...ids, ...nearby]);
  const isQuoted = ({ blocks }: Passage): boolean => quotes.some(({ text }) => text.includes(joinBlocks(blocks)));
  const offered = all.filter((passage) => !isQuoted(passage)).slice(0, MAX_NEARBY);
  if (offered.length === 0) return undefined;
  return offered.map(({ id, heading, page, blocks }) => {
    const isRepeated = all.some((other) => other.id !== id && other.heading === heading && other.page === page);
    return { id, heading: isRepeated ? `${heading}: ${shorten(joinBlocks(blocks), 40)}` : heading, page };
  });
}

/** Only proven orders are in reach, so any other number gets the form. That is filled in from the shopper's own words. */
function drawOrders(turn: Turn, { orders = [], ask }: Answer, drawn: Part[], fixed: FixedLines): Part[] {
  const { deps, context, orderNumber } = turn;
  if (deps.config().verbs.lookup_order === 0 || drawn.length > 0) return [];
  const proven = context.provenOrders.filter((order) => orders.some((number) => hasNumber(order, number)));
  const cards = proven.map((order): Part => ({ type: "order", order: toOrderCard(order) }));
  if (ask !== "order" && (orders.length === 0 || cards.length > 0)) return cards;
  const hasNone = context.isSignedIn && context.provenOrders.length === 0 && !orderNumber;
  return [...cards, ...(hasNone ? [fixed.notice("no_orders")] : []), { type: "order_form", number: orderNumber }];
}

function drawQuestion(turn: Turn, { ask, lead }: Answer, picked: Picked[], fixed: FixedLines): Part[] {
  if (ask === "none" || ask === "order" || (ask === "use" && lead === "no_products" && picked.length === 0)) return [];
  const { cardIds = [] } = turn.memory;
  const products = picked.length > 0 ? picked.map(({ product }) => product) : turn.context.catalog.byIds(cardIds);
  return [{ ...fixed.notice(`ask_${ask}`), chips: listChips(ask, products, turn, fixed) }];
}

/** An estimate is not a quote, so a bulk buyer is offered a person who can give one. */
function isBulkOrder({ product, selection }: Picked): boolean {
  const quantity = totalQuantity(selection);
  return quantity !== undefined && (quantity >= BULK_QUANTITY || isSoldInBulk(product));
}
