import { isSiteAddress, parseStoreAddress } from "../init/address.ts";
import { parseDetailFlags } from "../init/choices.ts";
import type { StoreDetails } from "../init/config-text.ts";
import type { Inputs } from "../init/prompts.ts";
import { formatResult, nextSteps } from "../init/result-text.ts";
import { StoreSetup } from "../init/set-up.ts";
import { InputError } from "../input-error.ts";
import { type CommonOptions, makeFolder, print } from "./folder.ts";
import { parseQuestion } from "./question.ts";
import { parseTableFlags, type TableFlags } from "./table-flags.ts";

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
  const setUp = new StoreSetup(path, environment, tableChoices);
  const asks = process.stdin.isTTY && process.stdout.isTTY && !options.yes && !options.json;
  const readStore = asks ? (await import("../init/prompts.ts")).setUpByPrompts : setUpByFlags;
  const result = await setUp.finish(await readStore(setUp, inputs, flags), options.question);
  const next = nextSteps(result, options.dir);
  print(options, { ...result, next }, formatResult(result, next));
}

/** The first address is the store's. Any other is of one page or file. */
function splitInputs(typed: string[]): Inputs {
  const site = typed.find(isSiteAddress);
  return { address: site && parseStoreAddress(site), files: typed.filter((input) => input !== site) };
}

async function setUpByFlags(setUp: StoreSetup, { address, files }: Inputs, flags: StoreDetails): Promise<StoreDetails> {
  if (address && process.stderr.isTTY) console.error(`Reading ${address}. A large store takes a few minutes.`);
  if (address) await setUp.readSite(address);
  try {
    await setUp.readFiles(files);
  } catch (error) {
    if (!(error instanceof InputError) || !address) throw error;
    const { config } = await setUp.finish(flags);
    const message = error.message.replace(/Nothing was imported\./, "No file was imported.");
    throw new InputError(error.code, `${message} The site was read, and is listed in ${config.path}.`, {
      cause: error,
    });
  }
  return flags;
}
