import { existsSync, realpathSync } from "node:fs";
import { Argument, type Command } from "commander";
import { shorten } from "../../tools/text/cut.ts";
import { InputError } from "../errors.ts";
import { formatDuration } from "../format.ts";
import { type Resources, withResources } from "../setup/services.ts";
import { assignSheet, type Decision, markPassage, markProduct, removeSource } from "../sources/decisions.ts";
import { findPassage, listPassages, listProducts, type Search } from "../sources/knowledge.ts";
import {
  describeSourceNotes,
  listSources,
  type SourceListing,
  searchSources,
  summarizeState,
} from "../sources/source-list.ts";
import { describeHoldings } from "../sources/status.ts";
import { catchUp } from "../sources/sync/catch-up.ts";
import { type CommonOptions, defineCommand, print, readFolder } from "./command.ts";

const DEFAULT_LIMIT = "50";
const EXCERPT_LENGTH = 160;

const LISTS = { list: printSources, products: printProducts, passages: printPassages };
const DECISIONS = ["hide", "show", "feature", "unfeature", "remove", "assign"] as const;
type Action = keyof typeof LISTS | (typeof DECISIONS)[number];

export const command: Command = defineCommand(
  "sources",
  "List sources, products and passages; hide or feature one; remove a source",
  `
  floorwalker sources [list WORDS]          every source, with its records and their age
  floorwalker sources products [WORDS]      products, with where each came from
  floorwalker sources passages [WORDS]      passages, likewise
  floorwalker sources hide ID               keep a product or a passage from shoppers
  floorwalker sources show ID               undo that
  floorwalker sources feature ID            put a product first where others are as good
  floorwalker sources unfeature ID          undo that
  floorwalker sources remove SOURCE         remove a source with its records, orders included
  floorwalker sources assign SHEET SOURCE   say whose orders a tracking sheet is about, or none

A source is given by its name, its path, or the reference that the list shows. What you
decide outlives every import, and a running server needs no restart.`,
)
  .addArgument(new Argument("[action]").choices([...Object.keys(LISTS), ...DECISIONS]).default("list"))
  .argument("[words...]", "what to search for, or to act on")
  .option("--limit <count>", "the most products or passages to list", DEFAULT_LIMIT)
  .action(runSources);

interface Flags extends CommonOptions {
  limit: string;
}

async function runSources(action: Action, words: string[], flags: Flags): Promise<void> {
  await withResources(readFolder(flags.dir), async (resources) => {
    if (action === "list" || action === "products" || action === "passages") {
      return LISTS[action](resources, parseSearch(words, flags), flags);
    }
    const done = await resources.state.durableTransaction(decide(resources, action, words));
    await catchUp(resources.state, resources);
    print(flags, { done }, done);
  });
}

function parseSearch(words: string[], { limit }: Flags): Search {
  if (!/^[1-9]\d{0,8}$/.test(limit)) throw new InputError("bad_limit", `--limit ${limit} is not a count, such as 200.`);
  return { text: words.join(" "), limit: Number(limit), offset: 0 };
}

function decide(resources: Resources, action: (typeof DECISIONS)[number], words: string[]): Decision {
  const [first = "", second = ""] = words;
  if (words.length !== (action === "assign" ? 2 : 1)) {
    const takes = { assign: "a sheet and a source", remove: "one source" }[action as string] ?? "one id";
    throw new InputError("bad_arguments", `floorwalker sources ${action} takes ${takes}. Nothing was changed.`);
  }
  if (action === "remove") return removeSource(resources, findSource(resources, first));
  if (action === "assign") {
    return assignSheet(findSource(resources, first), second === "none" ? undefined : findSource(resources, second));
  }
  const isPassage = (action === "hide" || action === "show") && findPassage(resources.store, first);
  return isPassage ? markPassage(resources.store, first, action) : markProduct(resources.store, first, action);
}

function findSource(resources: Resources, given: string): SourceListing {
  const all = listSources(resources);
  const path = existsSync(given) ? realpathSync(given) : (URL.parse(given)?.href ?? given);
  const exact = all.filter(({ id, reference }) => id === path || reference === given);
  const [found, ...others] = exact.length > 0 ? exact : all.filter(({ name }) => name === given);
  if (found && others.length === 0) return found;
  const fault = found
    ? `${others.length + 1} sources are called ${given}, so give the reference of one`
    : `No source is called ${given}`;
  throw new InputError("not_found", `${fault}. Nothing was changed. floorwalker sources lists them.`);
}

function printSources(resources: Resources, { text }: Search, flags: Flags): void {
  const sources = searchSources(listSources(resources), text);
  const lines = sources.flatMap((source) => [
    `${source.reference}  ${source.location}: ${describeHoldings(source)}; ${describeAge(resources, source.loadedAt)}. ${summarizeState(source)}.`,
    ...describeSourceNotes(source).map((note) => `          ${note}`),
  ]);
  const shown = sources.map(({ id: _, series: __, held: ___, ...source }) => source);
  print(flags, shown, lines.join("\n") || "No source was found.");
}

function printProducts(resources: Resources, search: Search, flags: Flags): void {
  const products = listProducts(resources.store, search);
  const lines = products.map(({ id, title, price, sources, asOf, isHidden, isFeatured }) => {
    const marks = `${isHidden ? " Hidden." : ""}${isFeatured ? " Featured." : ""}`;
    return `${id}  ${title}, ${price}. From ${sources.join(" and ")}; ${describeAge(resources, asOf)}.${marks}`;
  });
  printList(flags, products, lines, "product");
}

function printPassages(resources: Resources, search: Search, flags: Flags): void {
  const passages = listPassages(resources.store, search);
  const lines = passages.map(({ id, page, heading, text, source, asOf, isHidden }) => {
    const origin = `From ${source}; ${describeAge(resources, asOf)}.${isHidden ? " Hidden." : ""}`;
    return `${id}  ${heading || page}. ${origin}\n             ${shorten(text.replace(/\s+/g, " "), EXCERPT_LENGTH)}`;
  });
  printList(flags, passages, lines, "passage");
}

function printList(flags: Flags, rows: unknown[], lines: string[], noun: string): void {
  print(flags, rows, lines.join("\n") || `No ${noun} was found.`);
  if (rows.length === Number(flags.limit)) console.error("There may be more. Add words, or raise --limit.");
}

function describeAge({ now }: Resources, time: string | null): string {
  return time ? `${formatDuration(now() - Date.parse(time))} old` : "not read yet";
}
