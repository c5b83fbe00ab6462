// Cuts a sentence into clauses, so that each figure is judged against the product that it is said of.

import { either, oneOf } from "./patterns.ts";

const VERB = oneOf("is are has comes costs holds runs found returned returns");
const CLAUSE_END = new RegExp(
  either(
    "[;:()–—]|,(?!\\d)| - | (?:but|while|whereas) | (?:and|so) (?=I\\b)",
    " (?=(?:than|compared|unlike|versus) )(?!than \\p{Sc})",
    // "The mug and the bottle are steel" is one clause. After a verb, "and the" starts another.
    ` and (?=the\\b|\\p{Sc})(?<=\\b${VERB}\\b.*)`,
    " and (?=an? )(?<=\\b(?:found|returned|returns|up|here are|heres) an? .*)",
    " and (?<=\\p{Sc}[\\d.]+ for .*)",
  ),
  "iu",
);
const STOCK = /\b(?:(in stock|available)|sold out|out of stock|unavailable)\b/i;
const LEAVES_IT_UNSAID = /^(.+ (?:is|are))(?:(n['’]t| not)| too| as well)?\W*$/i;

export function clausesOf(sentence: string): string[] {
  const clauses = sentence.split(CLAUSE_END).filter((clause) => /[\p{L}\p{N}\p{Sc}]/u.test(clause));
  return clauses.map((clause, index) => withStockSpelledOut(clause, clauses[index - 1] ?? ""));
}

/** After "the mug is in stock", "the bottle isn't" says that the bottle is sold out. */
function withStockSpelledOut(clause: string, before: string): string {
  const stock = STOCK.exec(before);
  const [, subject, denial] = LEAVES_IT_UNSAID.exec(clause) ?? [];
  if (!stock || !subject || /n['’]t\b|\bno/i.test(before)) return clause;
  return `${subject} ${Boolean(stock[1]) === Boolean(denial) ? "sold out" : "in stock"}`;
}
