// Messages at the length limit that are built to be slow. Each call gives a new one, so that no cache helps.

import { MAX_MESSAGE_LENGTH } from "../../server/ask/request.ts";
import { seeded } from "./catalog.ts";

const random = seeded(1_234_567);
const LATIN = [..."abcdefghijklmnopqrstuvwxyz"];
const REQUESTS = [
  "do you have it in blue?",
  "what is your return policy?",
  "which is cheaper?",
  "can it go in the dishwasher, and do you ship to Canada?",
  "how much for 250 with a 2 color logo?",
];

function below(limit: number): number {
  return Math.floor(random() * limit);
}

function pick(choices: string[]): string {
  return choices[below(choices.length)] as string;
}

function repeat(times: number, make: () => string, joiner = ""): string {
  return Array.from({ length: times }, make).join(joiner);
}

function fill(make: () => string, joiner = " "): string {
  let text = make();
  // An emoji is one character of two units.
  while (text.length < 2 * MAX_MESSAGE_LENGTH) text += joiner + make();
  return [...text].slice(0, MAX_MESSAGE_LENGTH).join("");
}

/** `words` are the catalog's own, commonest first. */
export function listHardMessages(words: string[]): Record<string, () => string> {
  const word = (): string => pick(words);
  const common = (): string => pick(words.slice(0, 50));
  const misspell = (right = word(), at = 1 + below(right.length - 1)): string =>
    right.slice(0, at) + pick(LATIN) + right.slice(at + 1);
  const letters = (count: number): string => repeat(count, () => pick(LATIN));
  const digits = (count: number): string => repeat(count, () => String(below(10)));
  const from = (first: number, count: number): string => String.fromCodePoint(first + below(count));
  const inClauses = (make: () => string) => () => fill(() => `${repeat(50, make, " ")}?`);
  return {
    "catalog words": () => fill(word),
    "common words": () => fill(common),
    "misspelt words": () => fill(() => misspell()),
    "misspelt words in clauses": inClauses(() => misspell()),
    "common words in clauses": inClauses(common),
    "words run together": inClauses(() => word() + word()),
    "unknown words": inClauses(() => letters(5 + below(12))),
    "short words": () => fill(() => letters(1 + below(3))),
    "long words": () => fill(() => letters(30 + below(40))),
    "one word": () => letters(MAX_MESSAGE_LENGTH),
    "list of things": () => fill(() => `${common()} ${pick(["and", "or", "and a", ","])}`),
    exclusions: () => fill(() => `${common()} ${pick(["not", "without", "no"])} ${common()}`),
    "many requests": () => fill(() => `${common()} ${misspell()} ${pick(REQUESTS)}`),
    "short questions": () => fill(() => `${repeat(3, common, " ")}?`),
    "prices and sizes": () => fill(() => pick([`under $${digits(2)}`, `${digits(2)} oz`, `${digits(3)} XL`, word()])),
    digits: () => digits(MAX_MESSAGE_LENGTH),
    "spaced digits": () => fill(() => digits(1)),
    phones: () => fill(() => `+1 (${digits(3)}) ${digits(3)}-${digits(4)}`, ", "),
    barcodes: () => fill(() => digits(13), " x "),
    "order numbers": () => fill(() => `order #${letters(2)}-${digits(4)}`),
    "product codes": () => fill(() => `${letters(2)}${digits(3)}-${letters(1)}${digits(1)}`),
    cards: () => fill(() => pick([repeat(4, () => digits(4), " "), "exp", "cvv", "is the", "12/27", digits(3)])),
    "near emails": () => fill(() => pick([`${letters(60)}@`, `${letters(3)} at `, `${letters(40)}.`, " dot "]), ""),
    "dotted letters": () => `a@${fill(() => letters(1), ".").slice(2)}`,
    "near addresses": () => fill(() => pick([digits(2), letters(18), "to", "calle"])),
    punctuation: () => fill(() => pick([..."!?.,;:-_/()[]#$%&*'\"@"]), ""),
    spaces: () => `order${" ".repeat(MAX_MESSAGE_LENGTH - 10)}${letters(5)}`,
    lines: () => fill(word, "\n"),
    Chinese: () => fill(() => from(0x4e00, 5000), ""),
    Japanese: () => fill(() => from(0x4e00, 2000) + from(0x3042, 80) + from(0x30a2, 80), ""),
    Thai: () => fill(() => from(0xe01, 46), ""),
    Arabic: () => fill(() => repeat(5, () => from(0x628, 18))),
    emoji: () => fill(() => pick([from(0x1f600, 70), "\u200d"]), ""),
    "combining marks": () => `a${fill(() => from(0x300, 100), "").slice(1)}`,
    "accented words": () => fill(() => word().replace(/./g, (letter) => letter + from(0x300, 4))),
    "signs that expand": () => fill(() => pick(["\ufdfa", "㌖", "⑽", "ﬃ"]), ""),
    "letters that expand": () => fill(() => pick(["㌖", "ﬃ", "Ⅷ"]), ""),
  };
}
