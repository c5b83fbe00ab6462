// Turns runs of inline text into paragraphs, and into headings where bold type is used as one.

import { collapse } from "./dom.ts";
import { BOLD_LEVEL, type Heading, LEAD_IN_LEVEL, MAX_HEADING_LENGTH, type Piece } from "./piece.ts";

export interface TextStyle {
  isBold?: boolean;
  isFine?: boolean;
  isRaised?: boolean;
}

export interface TextRun {
  /** A line break is a run of its own. */
  text: string;
  style: TextStyle;
}

/** "Email: help@example.com" is a label, not the start of a section. */
const MIN_LENGTH_AFTER_LEAD_IN = 60;
/** A bullet, a date, or the label of an answer whose question is the heading. */
const NOT_A_TITLE =
  /^[•·*†-]|^(?:\p{L}|answer|réponse|respuesta|antwort)\s?[:.]?$|^(?:last (?:updated|modified|revised)|effective (?:date|from|as))/iu;
const STATES_SOMETHING = /\s(?:is|are|will|must|cannot|do not|does not|have to|sont|doit|doivent)\s/i;
/** "Refunds (if applicable)", with only its first word in bold. */
const ASIDE = /^[ .]*\([^()\n\d]{1,40}\)$/;
/** A line that a word processor wrapped, leaving a `<br>` in mid-sentence. */
const WRAPPED = /(?<=[^\n]{24}[^\n.!?:;])\n(?=\p{Ll}+[ ,.](?!\S*[@/]))/gu;

export function toParagraphs(runs: TextRun[]): Piece[] {
  return splitAtTitlesAndBlankLines(runs).flatMap(splitOffHeading);
}

/** Two line breaks in a row end a paragraph, as they do to the eye. So does one before a bold line. */
function splitAtTitlesAndBlankLines(runs: TextRun[]): TextRun[][] {
  const lines: TextRun[][] = [[]];
  for (const run of runs) {
    if (run.text === "\n") lines.push([]);
    else lines.at(-1)?.push(run);
  }
  const paragraphs: TextRun[][] = [[]];
  for (const [index, line] of lines.entries()) {
    const isBlank = line.every(({ text }) => !text.trim());
    const startsAnew = isBlank || (index > 0 && isAll(line, "isBold") && !isAll(lines[index - 1] ?? [], "isBold"));
    if (startsAnew) paragraphs.push([]);
    const paragraph = paragraphs.at(-1) as TextRun[];
    for (const run of [...line, { text: "\n", style: {} }]) paragraph.push(run);
  }
  return paragraphs;
}

function hasWords({ text }: TextRun): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

function isAll(runs: TextRun[], style: keyof TextStyle): boolean {
  return runs.some(hasWords) && runs.every((run) => run.style[style] || !hasWords(run));
}

function joinRuns(runs: TextRun[]): string {
  const lines = runs.map((run) => run.text).join("");
  return lines.split("\n").map(collapse).filter(Boolean).join("\n");
}

/** Bold text is a heading when it stands alone or leads in, and mere emphasis when the sentence runs on from it. */
function splitOffHeading(runs: TextRun[]): Piece[] {
  const text = joinRuns(runs);
  if (!text) return [];
  const raised = runs.filter(({ style }) => style.isRaised).map((run) => run.text.trim());
  const paragraph = (words: string): Piece => ({
    kind: "paragraph",
    text: words.includes("\n") ? words.replace(WRAPPED, " ") : words,
    raised,
    isFinePrint: isAll(runs, "isFine"),
  });
  const firstPlain = runs.findIndex((run) => !run.style.isBold && hasWords(run));
  const lead = firstPlain < 0 ? text : joinRuns(runs.slice(0, firstPlain));
  if (!isTitle(lead)) return [paragraph(text)];

  const heading: Heading = { kind: "heading", level: BOLD_LEVEL, text: collapse(lead) };
  const rest = text.slice(lead.length);
  if (rest === "") return /(?<!\.)[.!]$/.test(lead) ? [paragraph(text)] : [heading];
  if (ASIDE.test(rest)) return [{ ...heading, text }];
  if (!leadsIn(lead, rest)) return [paragraph(text)];
  if (rest.startsWith("\n")) return [heading, paragraph(rest.slice(1))];
  return [{ ...heading, level: LEAD_IN_LEVEL, isLeadIn: true }, paragraph(text)];
}

/** A whole sentence in bold is a warning. */
function isTitle(bold: string): boolean {
  if (!/\p{L}/u.test(bold) || bold.length > MAX_HEADING_LENGTH || NOT_A_TITLE.test(bold)) return false;
  const isAskedOrOpen = /[?:]|^(?:how|what|when|where|why|who|i|my)\b/i.test(bold);
  return isAskedOrOpen || bold.split(" ").length < 5 || !STATES_SOMETHING.test(bold);
}

function leadsIn(lead: string, rest: string): boolean {
  if (lead.endsWith("?")) return true;
  if (rest.startsWith("\n")) return rest.length >= MIN_LENGTH_AFTER_LEAD_IN || /[.!]$/.test(rest);
  const isSetOff = /[:–—-]$/.test(lead) || /^(?:\s?:|\s[-–—]\s|\s\p{Lu}\p{Ll}*,? \p{Ll})/u.test(rest);
  return isSetOff && rest.length >= MIN_LENGTH_AFTER_LEAD_IN;
}
