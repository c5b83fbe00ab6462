// A listing's lines, which an answer points at by number, and which of them bear on a question.

import { type Meaning, SCORING, SCORING_BY_WORDS } from "../meaning.ts";
import type { PartOf } from "../parts.ts";
import { splitSentences } from "../text/cut.ts";
import { toContentTerms, toTerm, toTerms, toWords } from "../text/terms.ts";
import { LISTINGS } from "../text/word-lists.ts";
import type { Listing } from "./queries.ts";
import type { Product } from "./records.ts";

export const MAX_DETAILS = 4;
const MAX_LINES = 80;
/** A line that only states the kind of fact counts for less than one that has the word itself. */
const BY_KIND = 0.7;
const BY_STEM = 0.15;

const QUALIFIERS = new Set(toTerms(LISTINGS.text("qualifiers")));
const SIZE_CHART = new Set(toTerms(LISTINGS.text("size chart")));
const COMPOUND = new RegExp(String.raw`(\p{L}{3,})(?:${LISTINGS.words("endings").join("|")})\b`, "giu");
const KINDS_OF_FACT = LISTINGS.phrases("kinds of fact").map((kind) => {
  const [asked = [], stated = []] = kind.split(">").map(toTerms);
  return { asked, stated };
});

/** The description's sentences and table rows. Line 1 is the first. */
export function splitLines({ lines }: Pick<Product, "lines">): string[] {
  const split = lines.flatMap((line) => (isTableRow(line) ? line : splitSentences(line)));
  return [...new Set(split)].slice(0, MAX_LINES);
}

function isTableRow(line: string): boolean {
  return line.includes("\t");
}

export interface RankedLines {
  /** Every line's number, best first. */
  all: number[];
  /** Those that seem to answer, best first. None means that the listing seems silent. */
  answering: number[];
  bestScore: number;
}

export async function rankLines(product: Product, question: string, meaning: Meaning): Promise<RankedLines> {
  const lines = splitLines(product);
  const cosines = lines.length > 0 ? await meaning.scoreLines(question, product.title, lines) : undefined;
  const { words, length, least, behindBest } = (cosines ? SCORING : SCORING_BY_WORDS).lines;
  const asked = findAskedTerms(product, question);
  // A line of two words, such as a heading, is near many questions and answers few.
  const scored = lines.map((line, index) => ({
    number: index + 1,
    score:
      (cosines ? (cosines[index] ?? 0) + length * Math.log(1 + line.split(" ").length) : 0) +
      words * scoreSharedTerms(question, asked, line),
  }));
  scored.sort((a, b) => b.score - a.score);
  const bestScore = scored[0]?.score ?? 0;
  const cutoff = Math.max(least, bestScore - behindBest);
  const answering = scored.filter(({ score }) => score >= cutoff).slice(0, MAX_DETAILS);
  return { all: scored.map(({ number }) => number), answering: answering.map(({ number }) => number), bestScore };
}

/** What a question asks of a product, apart from naming it. */
function findAskedTerms({ title }: Product, question: string): string[] {
  const named = toTerms(title);
  const terms = toContentTerms(splitCompounds(question)).filter((term) => !QUALIFIERS.has(term));
  return terms.filter((term) => !named.includes(term));
}

function splitCompounds(text: string): string {
  return text.replace(COMPOUND, "$1 $&");
}

function scoreSharedTerms(question: string, asked: string[], line: string): number {
  const words = toWords(splitCompounds(line));
  // The stemmer makes one term of "lead" and "leading".
  const onlySharesStem = (word: string): boolean => word.endsWith("ing") && !question.toLowerCase().includes(word);
  const stated = new Set(words.filter((word) => !onlySharesStem(word)).map(toTerm));
  function weigh(term: string): number {
    if (stated.has(term)) return 1;
    const kinds = KINDS_OF_FACT.filter((kind) => kind.asked.includes(term));
    if (kinds.some((kind) => kind.stated.some((other) => stated.has(other)))) return BY_KIND;
    return words.some((word) => toTerm(word) === term) ? BY_STEM : 0;
  }
  return asked.reduce((sum, term) => sum + weigh(term), 0) / Math.max(1, asked.length);
}

/** For a comparison: first the kinds of fact that every listing states, in one order, then what sets each apart. */
export function pickLinesToCompare(products: Product[]): number[][] {
  const listings = products.map(splitLines);
  const picked = listings.map(() => new Set<number>());
  for (const { stated } of KINDS_OF_FACT) {
    const row = listings.map((lines) => lines.findIndex((line) => toTerms(line).some((term) => stated.includes(term))));
    if (!row.includes(-1)) for (const [column, index] of row.entries()) picked[column]?.add(index);
  }
  const isShared = (line: string): boolean => listings.length > 1 && listings.every((lines) => lines.includes(line));
  return listings.map((lines, column) => {
    const order = [...new Set([...(picked[column] ?? []), ...lines.keys()])];
    order.sort((a, b) => Number(isShared(lines[a] ?? "")) - Number(isShared(lines[b] ?? "")));
    return order.slice(0, MAX_DETAILS).map((index) => index + 1);
  });
}

export function isSizeChart(firstRow: string): boolean {
  return toTerms(firstRow).some((term) => SIZE_CHART.has(term));
}

/** The number of the first row of a size chart in the description. */
export function findSizeChart(product: Product): number | undefined {
  const lines = splitLines(product);
  const isStart = (line: string, index: number): boolean => isTableRow(line) && !isTableRow(lines[index - 1] ?? "");
  const index = lines.findIndex(
    (line, at) => isStart(line, at) && isSizeChart(line) && isTableRow(lines[at + 1] ?? ""),
  );
  return index < 0 ? undefined : index + 1;
}

/** A row of a size chart means nothing without the rest, so pointing at one quotes the whole chart. */
export function quoteSizeChart(product: Listing, pointedAt: number[]): PartOf<"quote"> | undefined {
  const first = findSizeChart(product);
  if (!first) return undefined;
  const following = splitLines(product).slice(first - 1);
  const end = following.findIndex((line) => !isTableRow(line));
  const table = end < 0 ? following : following.slice(0, end);
  const marked = pointedAt.map((number) => number - first).filter((row) => table[row] !== undefined);
  if (marked.length === 0) return undefined;
  const { id, title, url } = product;
  const rows = table.map((line) => line.split("\t"));
  const source = { id: `chart:${id}`, within: [], heading: title, page: title, url };
  const markedRows = marked.filter((row) => row > 0);
  return { type: "quote", ...source, text: table.join("\n"), rows, markedRows, blocks: [{ kind: "table", rows }] };
}
