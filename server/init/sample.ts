// A first question, to show the merchant their own records as a shopper will see them.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Part } from "../../tools/parts.ts";
import { answer } from "../ask/answer.ts";
import { askRequest } from "../ask/request.ts";
import type { Shop } from "../shop/open.ts";
import { openState } from "../state/open.ts";

const POLICY_QUESTIONS = ["What is your return policy?", "How much is shipping?"];

export interface Sample {
  question: string;
  parts: Part[];
}

/** Answered in direct mode, and on a state database of its own: it costs nothing, and is no part of the digest. */
export async function askSample(shop: Shop, chosen?: string): Promise<Sample | null> {
  const folder = mkdtempSync(join(tmpdir(), "floorwalker-sample-"));
  const state = await openState(folder, undefined, shop.log);
  try {
    for (const question of chosen ? [chosen] : questionsFor(shop)) {
      const parts: Part[] = [];
      const request = askRequest.parse({ message: question });
      for await (const part of answer({ shop: { ...shop, state }, meter: null }, request, "sample")) parts.push(part);
      if (chosen || parts.some(({ type }) => type === "products" || type === "quote")) return { question, parts };
    }
    return null;
  } finally {
    await state.db.destroy();
    rmSync(folder, { recursive: true, force: true });
  }
}

function questionsFor({ store }: Shop): string[] {
  const products = store.all<{ title: string }>(
    `SELECT title FROM (SELECT record ->> 'title' AS title, record ->> '$.variants[0]' AS variant FROM products LIMIT 200)
     ORDER BY variant ->> 'priceE4' IS NULL, variant ->> 'stock' = 'sold_out', length(title) > 40 LIMIT 3`,
  );
  const passages = store.all<{ heading: string }>("SELECT record ->> 'heading' AS heading FROM passages LIMIT 3");
  return [
    ...products.map(({ title }) => `Do you have the ${title.replace(/^the /i, "")}?`),
    ...POLICY_QUESTIONS,
    ...passages.map(({ heading }) => heading).filter(Boolean),
  ];
}
