import { cut } from "../../../tools/text/cut.ts";
import type { Page } from "../entries.ts";
import { MAX_LABEL_LENGTH, MAX_TEXT_LENGTH } from "../limits.ts";
import { plainLines } from "./description.ts";
import { collapse } from "./dom.ts";
import { idOf } from "./passages.ts";

interface OwnAnswer {
  question: string;
  answer: string;
}

/** The founder's answers as one page. They are plain text, and each stays one passage whatever it holds. */
export function pageOfAnswers(title: string, answers: OwnAnswer[]): Page {
  const passages = answers.map(({ question, answer }) => {
    const heading = cut(collapse(question), MAX_LABEL_LENGTH);
    const blocks = plainLines(cut(answer, MAX_TEXT_LENGTH)).map((text) => ({ kind: "paragraph" as const, text }));
    return { id: idOf([title, heading], blocks), within: [], heading, blocks, isOwnAnswer: true };
  });
  return { title, url: null, passages: passages.filter(({ blocks }) => blocks.length > 0) };
}
