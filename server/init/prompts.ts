// The questions that `floorwalker init` asks in a terminal. It asks only what it could not find out.

import { confirm, intro, isCancel, log, outro, select, spinner, text } from "@clack/prompts";
import { errorMessage, InputError } from "../input-error.ts";
import { SiteMoved } from "../sources/site/source.ts";
import { ColumnError } from "../sources/table/column-error.ts";
import { parseStoreAddress } from "./address.ts";
import { parseDetail } from "./choices.ts";
import type { StoreDetails } from "./config-text.ts";
import type { StoreSetup } from "./set-up.ts";

export interface Inputs {
  address?: string;
  files: string[];
}

/** Reads the store, and gives back what the merchant chose. */
export async function setUpByPrompts(
  setUp: StoreSetup,
  { address, files }: Inputs,
  flags: StoreDetails,
): Promise<StoreDetails> {
  intro("Floorwalker");
  if (address || files.length === 0) await readSite(setUp, address);
  if (files.length > 0) await readTables(setUp, files);
  else if (!setUp.findings) await readFiles(setUp);
  await offerDisallowedPages(setUp);

  const known = await setUp.knownDetails();
  const chosen = { ...flags };
  async function choose(fact: keyof StoreDetails, message: string, initialValue = known[fact]): Promise<void> {
    if (chosen[fact]) return;
    const typed = await ask(message, (value) => parseDetail(fact, value), initialValue);
    if (typed && typed !== known[fact]) chosen[fact] = typed;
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

async function readSite(setUp: StoreSetup, given?: string): Promise<void> {
  const question = "What is your store's address? Leave it empty if you only have files.";
  let address = given ?? (await ask(question, parseStoreAddress));
  while (address) {
    const site = address;
    const fault = await catchInputError(
      withSpinner(`Reading ${site}`, (onProgress) => setUp.readSite(site, onProgress)),
    );
    if (!fault) return;
    if (fault.code === "another_store") throw fault;
    log.error(fault.message);
    address = await ask(
      question,
      parseStoreAddress,
      fault.cause instanceof SiteMoved ? fault.cause.leadsTo : undefined,
    );
  }
}

async function readFiles(setUp: StoreSetup): Promise<void> {
  while (true) {
    const path = await ask("Which file, folder or zip holds your exports? Enter skips.", unquotePath);
    const fault = path && (await catchInputError(readTables(setUp, [path])));
    if (!fault) return;
    log.error(fault.message);
  }
}

/** Where a spreadsheet's columns leave a doubt, the merchant picks one. The import remembers it for the worker. */
async function readTables(setUp: StoreSetup, files: string[], columns: Record<string, string> = {}): Promise<void> {
  const fault = await catchInputError(
    withSpinner(`Reading ${files.join(", ")}`, () => setUp.readFiles(files, columns)),
  );
  if (!fault) return;
  if (!(fault.cause instanceof ColumnError) || fault.cause.question.field in columns) throw fault;
  const { file, field, candidates } = fault.cause.question;
  const options = [...candidates.map((value) => ({ value })), { value: "none", label: "None of these" }];
  const header = unlessCancelled(await select({ message: `Which column of ${file} holds the ${field}?`, options }));
  await readTables(setUp, files, { ...columns, [field]: header });
}

/** Shopify's own robots.txt has kept crawlers out of /policies/. The pages are the merchant's to hand over. */
async function offerDisallowedPages(setUp: StoreSetup): Promise<void> {
  const pages = setUp.findings?.keptOut ?? [];
  if (pages.length === 0) return;
  log.warn(`Your robots.txt asks crawlers to stay out of these, so they were not read:\n${pages.join("\n")}`);
  if (!unlessCancelled(await confirm({ message: "Should shoppers be answered from them all the same?" }))) return;
  for (const page of pages) {
    const fault = await catchInputError(withSpinner(`Reading ${page}`, () => setUp.readFiles([page])));
    if (fault) log.error(fault.message);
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

async function withSpinner(title: string, work: (onProgress: (text: string) => void) => Promise<void>): Promise<void> {
  const progress = spinner({ onCancel: () => process.exit(130) });
  progress.start(title);
  try {
    await work((done) => progress.message(`${title}: ${done}`));
    progress.stop(title);
  } catch (error) {
    progress.error(title);
    throw error;
  }
}

async function catchInputError(work: Promise<void>): Promise<InputError | undefined> {
  try {
    await work;
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** A file that is dragged into a terminal arrives in quotes, or with its spaces escaped. */
function unquotePath(path: string): string {
  return path.replace(/^(["'])(.*)\1$/, "$2").replaceAll("\\ ", " ");
}
