// A turn's first request: the conversation so far, and what code has looked up so that one call is usually enough.

import { stringify } from "yaml";
import { viewOrder } from "../../../tools/orders/lookup-order.ts";
import type { Part } from "../../../tools/parts.ts";
import type { PassageView } from "../../../tools/policy/quote-policy.ts";
import type { ToolName } from "../../../tools/registry.ts";
import { cut } from "../../../tools/text/cut.ts";
import type { ToolResult } from "../../../tools/tool.ts";
import { withoutStreetAddresses } from "../../conversations/masking.ts";
import { type PastTurn, readTurns } from "../../conversations/turns.ts";
import type { ModelMessage } from "../../meter/call.ts";
import { storeToday } from "../../time.ts";
import { callTool, type Turn } from "../context.ts";
import { mayNeedPassages, mayNeedSearch, type Reading } from "../local/intent.ts";
import { buildSearch } from "../local/search.ts";

const TURNS_IN_HISTORY = 6;
const PAST_MESSAGE_LENGTH = 400;
const NAME_LENGTH = 100;

export interface Briefing {
  messages: ModelMessage[];
  /** The records in those messages and in the prefix. */
  shown: ToolResult["shown"][];
}

export async function buildBriefing(turn: Turn, reading: Reading, proofParts: Part[]): Promise<Briefing> {
  const { deps, memory, message, context } = turn;
  const { verbs } = deps.config();
  const lookUp = async (name: ToolName, input: object | false): Promise<ToolResult | undefined> => {
    const result = input && verbs[name] > 0 ? await callTool(turn, { name, input }, "code") : undefined;
    return result?.isError ? undefined : result;
  };
  const named = reading.flatMap(({ subjects }) => subjects.map(({ id }) => id));
  const ids = [...new Set([...named, ...(memory.cardIds ?? []), ...[memory.pageProductId ?? []].flat()])];
  const search = mayNeedSearch(reading) && buildSearch(turn, reading[0]);
  const listings = await lookUp("get_products", ids.length > 0 && { ids, asked: message });
  const found = await lookUp("search_catalog", search);
  const pages = await lookUp("quote_policy", mayNeedPassages(reading) && { query: message });

  // What the desk added, such as the store's reply to a case, is not the model's to read.
  const history = (await readTurns(deps.state.db, turn.conversationId, TURNS_IN_HISTORY)).filter(
    (past) => past.message,
  );
  const lines = [
    ...describeSituation(turn, proofParts),
    listings && toText(listings.view),
    found && `search_catalog ${JSON.stringify(search)}\n${toText(withoutRepeats(found.view, listings ? ids : []))}`,
    pages ? describePassages(pages.view) : "The policy pages were not looked up.",
  ];
  const texts = [`<context>\n${lines.filter(Boolean).join("\n")}\n</context>`, message];
  const overview = context.catalog.overview();
  const titles = verbs.search_catalog > 0 ? [...overview.titles, ...overview.featured] : [];
  return {
    messages: [
      ...history.flatMap(summarizeTurn),
      { role: "user", content: texts.map((text) => ({ type: "text", text })) },
    ],
    shown: [
      ...[listings, found, pages].map((result) => result?.shown),
      ...history.map(({ parts }) => listShown(parts)),
      { products: titles.map(({ id, title }) => ({ id, title, lines: [] })) },
    ],
  };
}

function describeSituation({ deps, memory, context }: Turn, proofParts: Part[]): (string | false | undefined)[] {
  const { pageProductId, cardIds = [], selection = {} } = memory;
  const orders = context.provenOrders.map(viewOrder);
  return [
    `Today is ${storeToday(deps)}.`,
    pageProductId && `They are on the page of ${pageProductId}, which "this" means until they point elsewhere.`,
    cardIds.length > 0 && `Cards on screen, in order: ${cardIds.join(", ")}`,
    JSON.stringify(selection) !== "{}" && `Last asked for: ${JSON.stringify(selection)}`,
    orders.length > 0 && toText({ provedOrders: orders }),
    proofParts.length > 0 && `Code has already shown for this message: ${describeParts(proofParts)}`,
  ];
}

/** YAML takes fewer tokens than JSON. */
function toText(view: object): string {
  return stringify(view, { lineWidth: 0, indent: 1, indentSeq: false }).trimEnd();
}

function withoutRepeats(view: object, readIds: string[]): object {
  const { products } = view as { products: { id: string }[] };
  return {
    ...view,
    products: products.map((product) => (readIds.includes(product.id) ? { id: product.id } : product)),
  };
}

function describePassages(view: object): string {
  const { passages, leftOut } = view as { passages: PassageView[]; leftOut?: string };
  const texts = passages.map(({ under, id, heading, text, picture }) =>
    [under && `# ${under}`, `[${id}] ${heading}`, text, picture && `(picture: ${picture})`].filter(Boolean).join("\n"),
  );
  return [leftOut ?? "All the policy passages:", ...texts].join("\n");
}

/** Past turns go back as plain summaries, so wherever history is cut, no tool call loses its result. */
function summarizeTurn({ message, parts }: PastTurn): ModelMessage[] {
  return [
    { role: "user", content: cut(withoutStreetAddresses(message), PAST_MESSAGE_LENGTH) },
    { role: "assistant", content: `<shown>${describeParts(parts) || "nothing"}</shown>` },
  ];
}

function describeParts(parts: Part[]): string {
  return parts.flatMap((part) => describePart(part) ?? []).join("; ");
}

function describePart(part: Part): string | undefined {
  switch (part.type) {
    case "products":
      return part.products
        .map(({ id, title, mark }) => `${cut(title, NAME_LENGTH)} [${id}]${mark ? ` as ${mark.code}` : ""}`)
        .join(", ");
    case "quote":
      return `the passage "${cut(part.heading, NAME_LENGTH)}" [${part.id}]`;
    case "order":
      return "their order";
    case "notice":
      return part.code;
    case "text":
      return `"${part.text}"`;
    case "order_form":
    case "handoff":
      return part.type;
    default:
      return undefined;
  }
}

function listShown(parts: Part[]): ToolResult["shown"] {
  const cards = parts.flatMap((part) => (part.type === "products" ? part.products : []));
  return {
    products: cards.map(({ id, title }) => ({ id, title, lines: [] })),
    passageIds: parts.flatMap((part) => (part.type === "quote" ? part.id : [])),
  };
}
