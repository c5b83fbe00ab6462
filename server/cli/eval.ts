import { join } from "node:path";
import type { Asker } from "../ask/answer.ts";
import { evaluate, unknownPages } from "../eval/evaluate.ts";
import { type Question, readQuestions } from "../eval/questions.ts";
import { formatReport } from "../eval/report-text.ts";
import { InputError } from "../input-error.ts";
import { openMeter } from "../meter/meter.ts";
import { DEMO_FOLDER } from "../package.ts";
import { withShop } from "../shop/open.ts";
import { withTempFolder } from "../shop/scratch.ts";
import { openStore } from "../shop/store.ts";
import { importDemo, withDemoDefaults } from "./demo.ts";
import { type CommonOptions, makeFolder, print, readFolder } from "./folder.ts";
import { recordWarnings } from "./warnings.ts";

interface EvalOptions extends CommonOptions {
  demo?: boolean;
  mode?: "direct" | "claude";
  threshold: number;
}

export async function runEval(file: string | undefined, options: EvalOptions): Promise<void> {
  if (!file && !options.demo) throw new InputError("no_questions", "Name a question file, or try eval --demo.");
  const questions = readQuestions(file ?? join(DEMO_FOLDER, "questions.yaml"));
  const folder = (options.demo ? makeFolder : readFolder)(options.dir);
  const config = options.demo ? withDemoDefaults(folder.config) : folder.config;
  await withShop({ ...folder, config }, async (shop) => {
    const asker = { shop, meter: options.mode === "direct" ? null : openMeter(shop, folder.environment) };
    if (options.mode === "claude" && !asker.meter) {
      throw new InputError("no_key", "--mode claude needs ANTHROPIC_API_KEY, in the environment or the folder's .env.");
    }
    await (options.demo ? askQuestionsOfDemo : askQuestions)(asker, questions, options);
  });
}

/** The demo's records never enter the folder, which may be a real store's. */
function askQuestionsOfDemo({ shop, meter }: Asker, questions: Question[], options: EvalOptions): Promise<void> {
  return withTempFolder(async (folder) => {
    const demo = { ...shop, folder, store: await openStore(folder) };
    try {
      await importDemo(demo);
      await askQuestions({ shop: demo, meter }, questions, options);
    } finally {
      demo.store.close();
    }
  });
}

async function askQuestions(asker: Asker, questions: Question[], options: EvalOptions): Promise<void> {
  for (const warning of recordWarnings(asker.shop)) console.error(warning);
  for (const { line, page } of unknownPages(asker, questions)) {
    console.error(
      `Line ${line}: ${JSON.stringify(page)} is not the page of any product, so "this" has no meaning there.`,
    );
  }
  if (asker.meter) {
    console.error(`Asking ${asker.shop.config.model}. Each call is paid for and counts against the caps.`);
  }
  const report = await evaluate(asker, questions, options.threshold);
  print(options, report, formatReport(report));
  if (!report.passed) process.exitCode = 1;
}
