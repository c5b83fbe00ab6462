// The questions that `floorwalker init` asks in a terminal. It asks only what it could not find out.

import { confirm, intro, isCancel, log, outro, select, spinner, text } from "@clack/prompts";
import { errorMessage, InputError } from "../errors.ts";
import { parseDetail, type StoreDetails } from "../setup/config-file.ts";
import type { StoreSetup } from "../setup/init.ts";
import { parseStoreAddress } from "../setup/store-address.ts";
import { SiteMoved } from "../sources/crawl/source.ts";
import { ColumnError } from "../sources/formats/table/column-error.ts";

export interface Inputs {
  address?: string;
  files: string[];
}

/** What was wrong with the input, if anything. The merchant may be asked for another. */
type Outcome = Promise<InputError | undefined>;

/** Reads the store, and returns what the merchant chose. */
export async function setUpByPrompts(
  setup: StoreSetup,
  { address, files }: Inputs,
  flags: StoreDetails,
): Promise<StoreDetails> {
  intro("Floorwalker");
  if (address || files.length === 0) await readSite(setup, address);
  const error = files.length > 0 && (await readTables(setup, files));
  if (error) throw error;
  if (files.length === 0 && !setup.findings) await readFiles(setup);
  await offerDisallowedPages(setup);

  const known = await setup.knownDetails();
  const chosen = { ...flags };
  async function choose(key: keyof StoreDetails, message: string, initialValue = known[key]): Promise<void> {
    if (chosen[key]) return;
    const typed = await ask(message, (value) => parseDetail(key, value), initialValue);
    if (typed && typed !== known[key]) chosen[key] = typed;
  }
  await choose("name", "What is the store called?");
  if (!known.url) await choose("url", "Which site will show the chat? Enter skips.");
  if (!known.currency) await choose("currency", "Which currency are its prices in?", "USD");
  if (!known.timezone) {
    await choose("timezone", "Which time zone is it in?", Intl.DateTimeFormat().resolvedOptions().timeZone);
  }
  await choose("email", "Which email may shoppers write to when they need a person? Enter skips.");
  await choose("publicUrl", "At which address will you run Floorwalker? Enter skips, to try it on this machine first.");
  outro("Set up.");
  return chosen;
}

async function readSite(setup: StoreSetup, given?: string): Promise<void> {
  const question = "What is your store's address? Leave it empty if you only have files.";
  let address = given ?? (await ask(question, parseStoreAddress));
  while (address) {
    const site = address;
    const error = await readWithSpinner(site, (onProgress) => setup.readSite(site, onProgress));
    if (!error) return;
    if (error.code === "another_store") throw error;
    log.error(error.message);
    const movedTo = error.cause instanceof SiteMoved ? error.cause.leadsTo : undefined;
    address = await ask(question, parseStoreAddress, movedTo);
  }
}

async function readFiles(setup: StoreSetup): Promise<void> {
  while (true) {
    const path = await ask("Which file, folder or zip holds your exports? Enter skips.", unquotePath);
    const error = path && (await readTables(setup, [path]));
    if (!error) return;
    log.error(error.message);
  }
}

/** Where a spreadsheet's columns leave a doubt, the merchant picks one. The import remembers it for the worker. */
async function readTables(setup: StoreSetup, files: string[], columns: Record<string, string> = {}): Outcome {
  const error = await readWithSpinner(files.join(", "), () => setup.readFiles(files, columns));
  if (!(error?.cause instanceof ColumnError) || error.cause.question.field in columns) return error;
  const { file, field, candidates } = error.cause.question;
  const options = [...candidates.map((value) => ({ value })), { value: "none", label: "None of these" }];
  const header = unlessCancelled(await select({ message: `Which column of ${file} holds the ${field}?`, options }));
  return readTables(setup, files, { ...columns, [field]: header });
}

/** Shopify's own robots.txt has kept crawlers out of /policies/. The pages are the merchant's to hand over. */
async function offerDisallowedPages(setup: StoreSetup): Promise<void> {
  const pages = setup.findings?.keptOut ?? [];
  if (pages.length === 0) return;
  log.warn(`Your robots.txt asks crawlers to stay out of these, so they were not read:\n${pages.join("\n")}`);
  if (!unlessCancelled(await confirm({ message: "Should shoppers be answered from them all the same?" }))) return;
  for (const page of pages) {
    const error = await readWithSpinner(page, () => setup.readFiles([page]));
    if (error) log.error(error.message);
  }
}

/** Undefined for an empty answer. `read` throws what is wrong with any other. */
async function ask(
  message: string,
  read: (typed: string) => string,
  initialValue?: string,
): Promise<string | undefined> {
  function validate(typed = ""): string | undefined {
    try {
      if (typed.trim()) read(typed);
      return undefined;
    } catch (error) {
      return errorMessage(error);
    }
  }
  const typed = unlessCancelled(await text({ message, initialValue, validate }))?.trim();
  return typed ? read(typed) : undefined;
}

function unlessCancelled<Answer>(answer: Answer): Exclude<Answer, symbol> {
  if (isCancel(answer)) {
    throw new InputError(
      "cancelled",
      "Stopped, with floorwalker.yaml untouched. Run floorwalker init again to finish.",
    );
  }
  return answer as Exclude<Answer, symbol>;
}

async function readWithSpinner(name: string, read: (onProgress: (text: string) => void) => Promise<void>): Outcome {
  const title = `Reading ${name}`;
  const progress = spinner({ onCancel: () => process.exit(130) });
  progress.start(title);
  try {
    await read((done) => progress.message(`${title}: ${done}`));
    progress.stop(title);
  } catch (error) {
    progress.error(title);
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** A file that is dragged into a terminal arrives in quotes, or with its spaces escaped. */
function unquotePath(path: string): string {
  return path.replace(/^(["'])(.*)\1$/, "$2").replaceAll("\\ ", " ");
}
