// Parts for the stand-in to play. They read only the request, as a model would.

import { blocksOf } from "./api-rules.ts";

/** The results in the request's last message. */
export function resultsIn(body) {
  const results = blocksOf(body.messages.at(-1)).filter(({ type }) => type === "tool_result");
  return results.map(({ content }) => JSON.parse(content));
}

/** What code looked up for the turn, and the shopper's message. */
export function briefingIn(body) {
  const asking = body.messages.findLast((message) => message.role === "user" && blocksOf(message)[0].type === "text");
  const [context, question] = blocksOf(asking).map(({ text }) => text);
  const productIds = Array.from(context.matchAll(/^ - id: (.+)$/gm), ([, id]) => id);
  const passages = Array.from(context.matchAll(/^\[(\S+)\] (.*)$/gm), ([, id, heading]) => ({ id, heading }));
  return { context, question, productIds, passages };
}

export function passageIdIn(body, heading) {
  return briefingIn(body).passages.find((passage) => passage.heading === heading).id;
}

export function point(id, lines = [], more = {}) {
  return { id, mark: "none", lines, ...more };
}

/** Answers from what code looked up, by keywords. */
export function helpfulModel(body) {
  const { context, question, productIds, passages } = briefingIn(body);
  const orders = Array.from(context.matchAll(/^ - number: "?([^"\n]+)/gm), ([, number]) => number);
  if (/\border\b/i.test(question)) return { answer: orders.length > 0 ? { orders } : { ask: "order" } };
  if (/return|exchange|ship|refund/i.test(question)) {
    const ids = bestPassageIds(question, passages);
    return { answer: { lead: ids.length > 0 ? "none" : "not_covered", passages: ids } };
  }
  const products = productIds.map((id) => point(id));
  const lead = products.length > 0 ? "found" : "no_products";
  return { answer: { lead, products, sentence: "Here are the closest matches." } };
}

function bestPassageIds(question, passages) {
  const words = question.toLowerCase().match(/\w{5,}/g) ?? [];
  const scoreOf = ({ heading }) => words.filter((word) => heading.toLowerCase().includes(word)).length;
  const [best] = passages.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  return best && scoreOf(best) > 0 ? [best.id] : [];
}
