import type { Command } from "commander";
import { InputError } from "../errors.ts";
import { joinWords, pluralize } from "../format.ts";
import { parseDetailFlags, type StoreDetails } from "../setup/config-file.ts";
import { type SetupResult, StoreSetup } from "../setup/init.ts";
import { isSiteAddress, parseStoreAddress } from "../setup/store-address.ts";
import type { Summary } from "../sources/report.ts";
import { type CommonOptions, commandLine, defineCommand, makeFolder, parseQuestion, print } from "./command.ts";
import { formatParts } from "./format-parts.ts";
import { addTableFlags, parseTableFlags, type TableFlags } from "./import-options.ts";
import type { Inputs } from "./init-prompts.ts";

const MAX_WARNINGS = 12;
const MAX_ANSWER_LINES = 12;

export const command: Command = defineCommand(
  "init",
  "Set up a store from its address or its files",
  `
It needs no credential. It reads a Shopify or WooCommerce store, or any site with a
sitemap, writes floorwalker.yaml, answers a sample question and prints the script tag.
A floorwalker.yaml that is already there is only added to.

In a terminal it asks for what it cannot find out. In a script it asks nothing.

Examples:
  floorwalker init https://shop.example.com
  floorwalker init shop.example.com orders_export.csv --public-url https://ask.example.com --yes
  floorwalker init ./exports --url https://shop.example.com --currency EUR`,
)
  .argument("[address-or-file...]", "the store's address, and any files, folders or single pages")
  .option("--name <name>", "the store's name (default: what its site says)")
  .option("--currency <code>", "the currency of prices that name none")
  .option("--timezone <zone>", "the store's time zone, such as Europe/Paris")
  .option("--email <address>", "where shoppers who need a person may write")
  .option("--url <address>", "the site that will show the chat, when only files are read")
  .option("--public-url <address>", "where this server will be reached, for the script tag")
  .option("--question <text>", "the sample question")
  .option("-y, --yes", "ask nothing, even in a terminal")
  .action(runInit);

addTableFlags(command);

interface InitOptions extends CommonOptions, StoreDetails, TableFlags {
  question?: string;
  yes?: boolean;
}

export async function runInit(typed: string[], options: InitOptions): Promise<void> {
  const inputs = splitInputs(typed);
  const flags = parseDetailFlags(options);
  const tableChoices = parseTableFlags(options);
  // Refused now, and not after minutes of reading.
  if (options.question !== undefined) parseQuestion(options.question);

  const { path, environment } = makeFolder(options.dir);
  const setup = new StoreSetup(path, environment, tableChoices);
  const asks = process.stdin.isTTY && process.stdout.isTTY && !options.yes && !options.json;
  const readStore = asks ? (await import("./init-prompts.ts")).setUpByPrompts : setUpByFlags;
  const result = await setup.finish(await readStore(setup, inputs, flags), options.question);
  const next = listNextSteps(result, options.dir);
  print(options, { ...result, next }, formatResult(result, next));
}

/** The first address is the store's. Any other is of one page or file. */
function splitInputs(typed: string[]): Inputs {
  const site = typed.find(isSiteAddress);
  return { address: site && parseStoreAddress(site), files: typed.filter((input) => input !== site) };
}

async function setUpByFlags(setup: StoreSetup, { address, files }: Inputs, flags: StoreDetails): Promise<StoreDetails> {
  if (address && process.stderr.isTTY) console.error(`Reading ${address}. A large store takes a few minutes.`);
  if (address) await setup.readSite(address);
  try {
    await setup.readFiles(files);
  } catch (error) {
    if (!(error instanceof InputError) || !address) throw error;
    const { config } = await setup.finish(flags);
    // The importer wraps its cause in "Nothing was imported", which is no longer true.
    const message = error.cause instanceof InputError ? `${error.cause.message} No file was imported.` : error.message;
    const kept = `The site was read, and is listed in ${config.path}.`;
    throw new InputError(error.code, `${message} ${kept}`, { cause: error });
  }
  return flags;
}

const PLATFORMS = { shopify: "a Shopify store", woocommerce: "a WooCommerce store", other: "a web site" };
const TAG_PLACES = {
  shopify: "before </body> in theme.liquid (Online Store > Themes > Edit code)",
  woocommerce: "in your site's footer, with a header-and-footer plugin",
  other: "before </body> on every page",
};

const EXPORTS = [
  "Shopify: Products > Export, and Orders > Export",
  "WooCommerce: Products > Export",
  "Anything else: a spreadsheet with a column of names and one of prices",
  "Policies: each page saved as .html, or written as .md or .txt",
];

function formatResult(result: SetupResult, next: string[]): string {
  const paragraphs = [
    [...describeImport(result), describeConfig(result)],
    listWarnings(result.imported),
    formatSample(result),
    ["The script tag for your store's pages:", `  ${result.tag}`],
    ["Next:", ...next.map((step, index) => `  ${index + 1}. ${step.replaceAll("\n", "\n     ")}`)],
  ];
  return paragraphs
    .map((lines) => lines.join("\n"))
    .filter(Boolean)
    .join("\n\n");
}

function listNextSteps({ holds, platform, store, isTagPublic, lacksProxy }: SetupResult, dir: string): string[] {
  const run = (command: string): string => commandLine(command, dir);
  const isEmpty = holds.products + holds.passages + holds.orders === 0;
  return [
    isEmpty && [`Export what you have, and run: ${run("init FILE_OR_FOLDER...")}`, ...EXPORTS].join("\n  "),
    `Start it: ${run("serve")}\nIt prints a link to your console.`,
    !store.url && "Set store.url in floorwalker.yaml, so that your site may show the chat.",
    !isTagPublic &&
      "The tag above works only on this machine. For shoppers, serve it at an HTTPS address and set publicUrl to that.",
    lacksProxy && "HTTPS takes a proxy in front of it. Set trustProxy in floorwalker.yaml to how many there are.",
    `Paste the tag ${TAG_PLACES[platform ?? "other"]}, then run: ${run("doctor")}`,
    !isEmpty &&
      holds.orders === 0 &&
      `To answer "where is my order?", add an order export: ${run("import orders.csv")}`,
    "Claude answers once a key is entered in the console, or ANTHROPIC_API_KEY is set. Without one, code answers.",
  ].filter((step) => step !== false);
}

function describeImport({ platform, store, imported }: SetupResult): string[] {
  if (imported.length === 0) return ["Nothing was read, since no address or file was given."];
  const sum = (field: "products" | "passages" | "orders" | "skipped" | "unprovable"): number =>
    imported.reduce((total, summary) => total + summary[field], 0);
  const counts = [pluralize(sum("products"), "product"), pluralize(sum("passages"), "policy passage")];
  if (sum("orders") > 0) counts.push(pluralize(sum("orders"), "order"));
  const prices = store.currency
    ? `Prices are in ${store.currency}.`
    : "Prices will show as USD until store.currency is set.";
  return [
    platform && `${store.name ?? store.url} is ${PLATFORMS[platform]}.`,
    `Read ${joinWords(counts)}.${sum("products") > 0 ? ` ${prices}` : ""}`,
    sum("skipped") > 0 && `Left out ${pluralize(sum("skipped"), "unpublished product")}.`,
    sum("unprovable") > 0 && `No shopper can look up ${pluralize(sum("unprovable"), "order")} with no email or phone.`,
  ].filter((line) => typeof line === "string");
}

function describeConfig({ config: { path, isNew, changed } }: SetupResult): string {
  if (isNew) return `Wrote ${path}.`;
  return changed.length > 0 ? `Set ${changed.join(", ")} in ${path}, and kept the rest.` : `Kept ${path} as it was.`;
}

function listWarnings(imported: Summary[]): string[] {
  const lines = imported.flatMap(({ warnings }) => warnings.map((warning) => `Warning: ${warning}`));
  const rest = lines.splice(MAX_WARNINGS).length;
  return rest > 0 ? [...lines, `--json lists ${pluralize(rest, "more warning")}.`] : lines;
}

function formatSample({ sample }: SetupResult): string[] {
  if (!sample) return [];
  const lines = formatParts(sample.parts.filter(({ type }) => type !== "done")).split("\n");
  if (lines.splice(MAX_ANSWER_LINES).length > 0) lines.push("…");
  return [`A shopper asks: ${sample.question}`, ...lines.map((line) => `  ${line}`.trimEnd())];
}
