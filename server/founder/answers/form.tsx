import type { ReactElement } from "react";
import { z } from "zod";
import type { AnswerRow } from "../../state/console-tables.ts";
import { Status, Timestamp } from "../ui/figures.tsx";
import { Field, Form, FormError, TextArea } from "../ui/forms.tsx";
import type { Draft } from "./records.ts";

export const MAX_QUESTION_LENGTH = 300;
const MAX_ANSWER_LENGTH = 4000;

export const ANSWER_LABELS = { question: "The question", text: "Your answer" };

export const draftForm = z.object({
  id: z.uuid(),
  question: z
    .string()
    .max(MAX_QUESTION_LENGTH)
    .transform((question) => question.replace(/\s+/g, " ")),
  text: z.string().max(MAX_ANSWER_LENGTH),
  turn_id: z.string().max(100).nullable().default(null),
});

interface AnswerFormProps {
  draft: Partial<Draft>;
  /** As it is stored, if it is. */
  saved?: AnswerRow;
  problem?: string;
}

export function AnswerForm({ draft, saved, problem }: AnswerFormProps): ReactElement {
  const isLive = saved?.withdrawn_at === null;
  return (
    <>
      <FormError>{problem}</FormError>
      {saved && (
        <p>
          <AnswerState {...saved} /> since <Timestamp at={saved.updated_at} />.
        </p>
      )}
      <Form action="/answers" fields={{ id: draft.id ?? "", turn_id: draft.turn_id ?? "" }}>
        <Field
          name="question"
          label={ANSWER_LABELS.question}
          hint="Every shopper sees this as the heading, so take out anything personal. If it is about one product, name it."
          defaultValue={draft.question}
          maxLength={MAX_QUESTION_LENGTH}
          dir="auto"
          required
        />
        <TextArea
          name="text"
          label={ANSWER_LABELS.text}
          hint="It is quoted word for word, as your store's policy."
          defaultValue={draft.text}
          maxLength={MAX_ANSWER_LENGTH}
          dir="auto"
          required
        />
        <button type="submit">{isLive ? "Publish these changes" : "Publish this answer"}</button>
      </Form>
      {isLive && (
        <Form action="/answers/withdraw" fields={{ id: saved.id }} className="entry">
          <p>A withdrawn answer is no longer quoted. It stays in your list, and can be published again.</p>
          <button type="submit" className="second">
            Withdraw this answer
          </button>
        </Form>
      )}
    </>
  );
}

export function AnswerState({ withdrawn_at }: AnswerRow): ReactElement {
  return withdrawn_at === null ? <Status tone="good">Published</Status> : <span className="quiet">Withdrawn</span>;
}
