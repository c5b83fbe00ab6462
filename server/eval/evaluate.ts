// Runs a question file against a store, and leaves nothing behind but what it spent.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Asker } from "../ask/answer.ts";
import { publicContext } from "../ask/turn.ts";
import { openState } from "../state/open.ts";
import type { Question } from "./questions.ts";
import { type Result, rehearse } from "./rehearse.ts";
import { type Report, reportOf } from "./report.ts";

export async function evaluate({ shop, meter }: Asker, questions: Question[], threshold: number): Promise<Report> {
  const results = await inScratchFolder(async (folder) => {
    // Conversations, proofs and their counters go here, so the digest and the lockouts never hear of them.
    const state = await openState(folder, undefined, shop.log);
    const stage = { shop: { ...shop, state }, meter, ledgerDb: shop.state.db };
    const rehearsed: Result[] = [];
    try {
      for (const question of questions) rehearsed.push(await rehearse(stage, question));
    } finally {
      await state.db.destroy();
    }
    return rehearsed;
  });
  return reportOf(results, meter && shop.config.model, threshold);
}

/** A page that is no product's would be ignored in silence, and its question would miss for no visible reason. */
export function unknownPages({ shop }: Asker, questions: Question[]): Question[] {
  const { catalog } = publicContext(shop);
  return questions.filter(({ page }) => page && !catalog.atPage(page));
}

export async function inScratchFolder<Value>(work: (folder: string) => Promise<Value>): Promise<Value> {
  const folder = mkdtempSync(join(tmpdir(), "floorwalker-eval-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
