// A sync's errors and warnings are read later in the terminal and in the console alike, so they are stored with each
// piece of advice as its code. Whoever shows one puts its own words in.

import { type Advice, type AdviceCode, TERMINAL_ADVICE } from "./advice.ts";

/** Between two of Unicode's noncharacters, which are set aside for a program's own use. */
const CODE = /\ufdd0(\w*)\ufdd1?/g;

export const ADVICE_AS_CODES = Object.fromEntries(
  Object.keys(TERMINAL_ADVICE).map((code) => [code, `\ufdd0${code}\ufdd1`]),
) as Advice;

export function withAdviceInWords(text: string, advice: Advice = TERMINAL_ADVICE): string {
  return text.replace(CODE, (_, code: string) => (Object.hasOwn(advice, code) ? advice[code as AdviceCode] : ""));
}
