// A first question, to show the merchant their own records as a shopper will see them.

import type { Part } from "../../tools/parts.ts";
import { wholeAnswer } from "../ask/answer.ts";
import { askRequest } from "../ask/request.ts";
import type { Shop } from "../shop/open.ts";
import { withTempState } from "../shop/scratch.ts";

const POLICY_QUESTIONS = ["What is your return policy?", "How much is shipping?"];

export interface Sample {
  question: string;
  parts: Part[];
}

/** Answered in direct mode, and on a state database of its own: it costs nothing, and is no part of the digest. */
export function askSample(shop: Shop, chosen?: string): Promise<Sample | null> {
  return withTempState(shop, async (scratch) => {
    for (const question of chosen ? [chosen] : sampleQuestions(shop)) {
      const request = askRequest.parse({ message: question });
      const parts = await wholeAnswer({ shop: scratch, meter: null }, request, "sample");
      if (chosen || parts.some(({ type }) => type === "products" || type === "quote")) return { question, parts };
    }
    return null;
  });
}

function sampleQuestions({ store }: Shop): string[] {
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
