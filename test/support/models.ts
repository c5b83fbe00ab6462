// Parts for the stand-in to play. They read only the request, as a model would.

import { blocksOf } from "./api-rules.ts";

/** The results in the request's last message. */
export function resultsIn(body) {
  const results = blocksOf(body.messages.at(-1)).filter(({ type }) => type === "tool_result");
  return results.map(({ content }) => JSON.parse(content));
}

function questionIn(body) {
  const asking = body.messages.findLast((message) => message.role === "user" && blocksOf(message)[0].type === "text");
  return blocksOf(asking).at(-1).text;
}

/** Does what the tool descriptions ask, by keywords. */
export function helpfulModel(body) {
  const question = questionIn(body);
  const [result] = resultsIn(body);
  if (result?.passages) return { call: ["quote_policy", { ids: bestPassageIds(question, result.passages) }] };
  if (result) return { say: result.products?.length ? "Here are the closest matches." : "" };
  if (/\border\b/i.test(question)) return { call: ["lookup_order", {}] };
  if (/return|ship|refund/i.test(question)) return { call: ["quote_policy", { query: question }] };
  return { call: ["search_catalog", { query: question }] };
}

function bestPassageIds(question, passages) {
  const words = question.toLowerCase().match(/\w{5,}/g) ?? [];
  const scoreOf = ({ heading }) => words.filter((word) => heading.toLowerCase().includes(word)).length;
  const [best] = passages.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  return best && scoreOf(best) > 0 ? [best.id] : [];
}
