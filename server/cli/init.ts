import { namesSite, storeAddressOf } from "../init/address.ts";
import { readChoices } from "../init/choices.ts";
import type { Facts } from "../init/config-text.ts";
import type { Inputs } from "../init/prompts.ts";
import { nextSteps, resultText } from "../init/result-text.ts";
import { SetUp } from "../init/set-up.ts";
import { InputError } from "../input-error.ts";
import { type CommonOptions, makeFolder, print } from "./folder.ts";
import { readQuestion } from "./question.ts";
import { choicesOf, type TableFlags } from "./table-flags.ts";

interface InitOptions extends CommonOptions, Facts, TableFlags {
  question?: string;
  yes?: boolean;
}

export async function runInit(typed: string[], options: InitOptions): Promise<void> {
  const inputs = inputsOf(typed);
  const flags = readChoices(options);
  const tableChoices = choicesOf(options);
  // Refused now, and not after minutes of reading.
  if (options.question !== undefined) readQuestion(options.question);

  const { path, environment } = makeFolder(options.dir);
  const setUp = new SetUp(path, environment, tableChoices);
  const asks = process.stdin.isTTY && process.stdout.isTTY && !options.yes && !options.json;
  const readStore = asks ? (await import("../init/prompts.ts")).setUpByPrompts : setUpByFlags;
  const result = await setUp.finish(await readStore(setUp, inputs, flags), options.question);
  const next = nextSteps(result, options.dir);
  print(options, { ...result, next }, resultText(result, next));
}

/** The first address is the store's. Any other is of one page or file. */
function inputsOf(typed: string[]): Inputs {
  const site = typed.find(namesSite);
  return { address: site && storeAddressOf(site), files: typed.filter((input) => input !== site) };
}

async function setUpByFlags(setUp: SetUp, { address, files }: Inputs, flags: Facts): Promise<Facts> {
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
