// The importer words its advice for a terminal. Here each flag and key is named by the control that stands for it.

import { ADVICE } from "../../sources/advice.ts";
import type { ImportFailure } from "./imports.ts";

const TWO_WAYS = "under “If a file can be read two ways”";

const IN_THE_CONSOLE: Record<keyof typeof ADVICE, string> = {
  decimal: TWO_WAYS,
  dates: TWO_WAYS,
  replace: "with “Drop all products and pages” ticked",
  ignoreStatus: `type status as the column to ignore, ${TWO_WAYS}`,
  ignorePublished: `type published as the column to ignore, ${TWO_WAYS}`,
  ignoreCustomer: `type customer as the column to ignore, ${TWO_WAYS}`,
  noSuchField: "The importer has no field",
  currency: "the currency in step 2",
  site: "your store's address in step 2",
  pageAddress: "Pages that are read from your store's address have links.",
};

export function inPlainWords(text: string): string {
  const keys = Object.keys(ADVICE) as (keyof typeof ADVICE)[];
  const plain = keys.reduce((words, key) => words.replaceAll(ADVICE[key], IN_THE_CONSOLE[key]), text);
  return plain.replace(/\bupload:(?=\S)/g, "");
}

export function failureInPlainWords({ message, question }: ImportFailure): string {
  return inPlainWords(question ? `${question.fault} Choose the column below. Nothing was imported.` : message);
}
