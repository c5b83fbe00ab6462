// Questions whose answer the store has already written, so that there is nothing to choose and no model is asked.

import { sizeChartOf } from "../../tools/catalog/details.ts";
import type { Part } from "../../tools/parts.ts";
import { isSame, subjectOf } from "./likeness.ts";
import type { Route } from "./router.ts";
import { productInView, runDirectly, type Turn } from "./turn.ts";

const CANDIDATES = 3;

export interface Settled {
  parts: Part[];
  /** The kinds of clause that it answers. */
  routes: Route[];
}

export function settledAnswer(turn: Turn): Settled {
  return foundersAnswer(turn) ?? ownSizeChart(turn) ?? { parts: [], routes: [] };
}

/** What the founder wrote for this very question. "Is it lead free?" is also tried with the product's name. */
function foundersAnswer(turn: Turn): Settled | undefined {
  const { deps, context, message } = turn;
  if (deps.config().verbs.quote_policy === 0 || !context.policies.hasOwnAnswers()) return undefined;
  const product = productInView(turn);
  for (const question of product ? [`${message} ${product.title}`, message] : [message]) {
    const passages = context.policies.closest(question, CANDIDATES).map(({ passage }) => passage);
    const own = passages.find(
      ({ isOwnAnswer, heading }) => isOwnAnswer && isSame(subjectOf(heading), subjectOf(question)),
    );
    if (!own) continue;
    const { parts } = runDirectly(turn, { name: "quote_policy", input: { ids: [own.id] } });
    return { parts, routes: ["product", "policy", "unsure", "action"] };
  }
  return undefined;
}

/** A chart in the description of the product in view comes before any on the pages. */
function ownSizeChart(turn: Turn): Settled | undefined {
  const product = turn.reading.asksForSizes && turn.deps.config().verbs.get_products > 0 && productInView(turn);
  const chart = product && sizeChartOf(product);
  return chart ? { parts: [chart], routes: ["policy"] } : undefined;
}
