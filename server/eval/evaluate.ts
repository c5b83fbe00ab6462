// Runs a question file against a store, and leaves nothing behind but what it spent.

import type { Asker } from "../ask/answer.ts";
import { publicContext } from "../ask/turn.ts";
import { withTempState } from "../shop/scratch.ts";
import type { Question } from "./questions.ts";
import { type QuestionResult, runQuestion } from "./rehearse.ts";
import { buildReport, type EvalReport } from "./report.ts";

export async function evaluate({ shop, meter }: Asker, questions: Question[], threshold: number): Promise<EvalReport> {
  const results: QuestionResult[] = [];
  await withTempState(shop, async (scratch) => {
    const stage = { shop: scratch, meter, ledgerDb: shop.state.db };
    for (const question of questions) results.push(await runQuestion(stage, question));
  });
  return buildReport(results, meter && shop.config.model, threshold);
}

/** A page that is no product's would be ignored in silence, and its question would miss for no visible reason. */
export function unknownPages({ shop }: Asker, questions: Question[]): Question[] {
  const { catalog } = publicContext(shop);
  return questions.filter(({ page }) => page && !catalog.atPage(page));
}
