// Measures policy answers through whole turns. An answer counts when a quote holds one of its labelled strings.

import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { openShop, partOf } from "./shop.ts";

export function readQuestions(path) {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

export function quotesIn(parts) {
  return parts.filter(({ type }) => type === "quote");
}

export function holds(passages, { answers }) {
  return passages.some(({ text }) => answers.some((answer) => text.replace(/\s+/g, " ").includes(answer)));
}

/** Asks each question in a conversation of its own. After a miss, it clicks every section that is offered. */
export async function askDirectly(paths, questions, hasModel) {
  const shop = await openShop({ files: {}, paths, hasModel });
  const outcomes = [];
  for (const labelled of questions) {
    const shopper = shop.shopper("192.0.2.1");
    const parts = await shopper.ask(labelled.question);
    const quotes = quotesIn(parts);
    if (quotes.length > 0) expect([quotes[0].closest, partOf(parts, "handoff")?.type]).toEqual([true, "handoff"]);
    const clicked = [];
    for (const { id } of holds(quotes, labelled) ? [] : parts.flatMap(({ others = [] }) => others)) {
      clicked.push(...quotesIn(await shopper.ask({ click: { type: "passage", id } })));
    }
    outcomes.push({
      isAnswerable: labelled.answers.length > 0,
      hasQuote: quotes.length > 0,
      isFirst: holds(quotes.slice(0, 1), labelled),
      isQuoted: holds(quotes, labelled),
      isOffered: holds([...quotes, ...clicked], labelled),
      length: quotes.reduce((length, { text }) => length + text.length, 0),
    });
  }
  return outcomes;
}

/** Shares of the questions that the pages answer, and for `silent`, of those that they do not. */
export function figuresOf(outcomes) {
  const [answerable, silent] = [true, false].map((wanted) => outcomes.filter((one) => one.isAnswerable === wanted));
  const share = (among, key) => among.filter((outcome) => outcome[key]).length / among.length;
  return {
    first: share(answerable, "isFirst"),
    quoted: share(answerable, "isQuoted"),
    offered: share(answerable, "isOffered"),
    silent: 1 - share(silent, "hasQuote"),
    longest: Math.max(...outcomes.map(({ length }) => length)),
  };
}
