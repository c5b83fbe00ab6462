import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { TurnDeps } from "../ask/context.ts";
import type { Environment } from "../config/read.ts";
import { openStore } from "../db/store.ts";
import { Embeddings } from "../embeddings/embeddings.ts";
import { InputError } from "../errors.ts";
import { openMeter } from "../meter/meter.ts";
import { DEMO_FOLDER } from "../package.ts";
import { withResources, withTempFolder } from "../setup/services.ts";
import {
  type CommonOptions,
  defineCommand,
  findRecordWarnings,
  loadEmbeddings,
  makeFolder,
  print,
  readFolder,
} from "./command.ts";
import { importDemo, withDemoDefaults } from "./demo.ts";
import { evaluate, findUnknownPages } from "./eval/evaluate.ts";
import { type Question, readQuestions } from "./eval/questions.ts";
import { formatReport } from "./eval/report.ts";

function parsePercentage(text: string): number {
  const percent = /^\d+(?:\.\d+)?%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  // 0.9 is far more often meant as 90% than as a check that can hardly fail.
  if (percent === 0 || (percent >= 1 && percent <= 100)) return percent;
  throw new InvalidArgumentError("It is a percentage up to 100, such as 90.");
}

export const command: Command = defineCommand(
  "eval",
  "Check the answers to a file of your own questions",
  `
The file is YAML: a list of questions, each with what a right answer shows.

  - ask: mugs under $10
    products: [Harbor Mug]            # titles or ids that must be among the cards
  - ask: can I send a printed mug back?
    passage: cannot be returned       # words that the quote must hold
  - ask: where is my order?
    route: order                      # product, policy, order, action, person or nothing
  - ask: and in navy?
    after: [do you sell hoodies?]     # earlier turns; "page" gives the page's address
    products: [Summit Hoodie]

With an API key Claude answers, and the spend counts against your caps. The conversations
are not kept. docs/eval.md has the rest.

Examples:
  floorwalker eval questions.yaml --mode direct --threshold 90
  floorwalker eval --demo`,
)
  .argument("[file]", "the question file")
  .option("--demo", "ask the demo store, and by default the demo's own questions")
  .addOption(
    new Option("--mode <mode>", "who answers (default: claude if there is a key)").choices(["direct", "claude"]),
  )
  .option("--threshold <percent>", "fail when fewer of the questions are right", parsePercentage, 80)
  .action(runEval);

interface EvalOptions extends CommonOptions {
  demo?: boolean;
  mode?: "direct" | "claude";
  threshold: number;
}

type EvalDeps = TurnDeps & { embeddings: Embeddings };

async function runEval(file: string | undefined, options: EvalOptions): Promise<void> {
  if (!file && !options.demo) throw new InputError("no_questions", "Name a question file, or try eval --demo.");
  const questions = readQuestions(file ?? join(DEMO_FOLDER, "questions.yaml"));
  const folder = (options.demo ? makeFolder : readFolder)(options.dir);
  const config = options.demo ? withDemoDefaults(folder.config) : folder.config;
  await withResources({ ...folder, config }, async (resources) => {
    const meter = options.mode === "direct" ? null : openMeter(resources, folder.environment);
    const deps = { ...resources, meter };
    if (options.mode === "claude" && !meter?.hasKey()) {
      throw new InputError("no_key", "--mode claude needs ANTHROPIC_API_KEY, or a key entered in the console.");
    }
    const ask = (turnDeps: EvalDeps): Promise<void> => askQuestions(turnDeps, questions, options);
    await (options.demo ? withDemoRecords(deps, folder.environment, ask) : ask(deps));
  });
}

/** The demo's records never enter the folder, which may be a real store's. */
function withDemoRecords(
  deps: TurnDeps,
  environment: Environment,
  work: (demo: EvalDeps) => Promise<void>,
): Promise<void> {
  return withTempFolder(async (folder) => {
    const store = await openStore(folder);
    const embeddings = new Embeddings(folder, environment, deps.log);
    try {
      await importDemo({ ...deps, folder });
      await work({ ...deps, store, embeddings });
    } finally {
      embeddings.close();
      store.close();
    }
  });
}

async function askQuestions(deps: EvalDeps, questions: Question[], options: EvalOptions): Promise<void> {
  await loadEmbeddings(deps.embeddings);
  for (const warning of findRecordWarnings(deps.store, deps.hash)) console.error(warning);
  for (const { line, page } of findUnknownPages(deps, questions)) {
    console.error(
      `Line ${line}: ${JSON.stringify(page)} is not the page of any product, so "this" has no meaning there.`,
    );
  }
  if (deps.meter?.hasKey()) {
    console.error(`Asking ${deps.config().model}. Each call is paid for and counts against the caps.`);
  }
  const report = await evaluate(deps, questions, options.threshold);
  print(options, report, formatReport(report));
  if (!report.passed) process.exitCode = 1;
}
