// The store's phone is free text, and a link that dials the wrong number is worse than none.

/** "+44 (0)20": the zero is dialled only from inside the country. */
const TRUNK_ZERO = /(\+\d+\W*)\(0\)/;
/** Brackets around more than an area code, such as opening hours. */
const NOTE = /\((?![\d\s+]+\))[^)]*\)/g;
const FIGURES = /\+?\d[\d\s()./-]*/g;
/** A slash after more digits than a country and area code have starts another number, or another ending. */
const BEFORE_ANOTHER = /^(?:\+\d\D*\d|(?!\+))(?:\D*\d){7}[^/]*(?=\/)/;
const DIALABLE = /^\+?\d{6,15}$/;

export function dialLink(phone: string): string | undefined {
  const plain = phone.normalize("NFKC").replace(/[\p{Pd}−]/gu, "-");
  const runs = plain.replace(TRUNK_ZERO, "$1").replace(NOTE, ";").match(FIGURES) ?? [];
  const number = runs
    // One that stops at a hyphen goes on in letters.
    .filter((run) => !run.endsWith("-"))
    .map((run) => (BEFORE_ANOTHER.exec(run)?.[0] ?? run).replace(/[^\d+]/g, ""))
    .find((digits) => DIALABLE.test(digits));
  return number && `tel:${number}`;
}
