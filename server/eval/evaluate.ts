// Runs a question file against a store, and leaves nothing behind but what it spent.

import type { Asker } from "../ask/answer.ts";
import { publicContext } from "../ask/turn.ts";
import { withScratchState } from "../shop/scratch.ts";
import type { Question } from "./questions.ts";
import { type Result, rehearse } from "./rehearse.ts";
import { type Report, reportOf } from "./report.ts";

export async function evaluate({ shop, meter }: Asker, questions: Question[], threshold: number): Promise<Report> {
  const results: Result[] = [];
  await withScratchState(shop, async (scratch) => {
    const stage = { shop: scratch, meter, ledgerDb: shop.state.db };
    for (const question of questions) results.push(await rehearse(stage, question));
  });
  return reportOf(results, meter && shop.config.model, threshold);
}

/** A page that is no product's would be ignored in silence, and its question would miss for no visible reason. */
export function unknownPages({ shop }: Asker, questions: Question[]): Question[] {
  const { catalog } = publicContext(shop);
  return questions.filter(({ page }) => page && !catalog.atPage(page));
}
