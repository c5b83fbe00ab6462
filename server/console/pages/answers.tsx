import { Hono } from "hono";
import type { ReactElement } from "react";
import { z } from "zod";
import type { Part } from "../../../tools/parts.ts";
import { cut, shorten } from "../../../tools/text/cut.ts";
import type { AnswerRow } from "../../db/state-tables/console.ts";
import { findAnsweredTurns } from "../../digest/ask-again.ts";
import { readUnanswered, type Unanswered } from "../../digest/unanswered.ts";
import type { Services } from "../../setup/services.ts";
import { publishAnswers } from "../../sources/founder-answers.ts";
import { addDays, dayOf } from "../../time.ts";
import { type Column, PAGE_SIZE, Pager, readPage, Status, Table, Timestamp } from "../ui/components.tsx";
import { CONSOLE, type ConsoleContext, type ConsoleEnv } from "../ui/context.ts";
import { readEdit } from "../ui/edit.tsx";
import { describeFormError, Field, Form, FormError, readFields, readParam, TextArea } from "../ui/forms.tsx";
import { redirectWithFlash, showNotFound, showPage } from "../ui/layout.tsx";
import { type Draft, findAnswer, newDraft, saveAnswer, withdrawAnswer } from "./answer-records.ts";
import { Blockquote } from "./turn.tsx";

const EXCERPT_LENGTH = 140;
const RECENT_DAYS = 30;

const UNANSWERED_COLUMNS: Column<Unanswered>[] = [
  {
    heading: "Question",
    cell: ({ question, alike, turnId }) => (
      <>
        <a href={`${CONSOLE}/answers/new?turn=${encodeURIComponent(turnId)}`}>
          <bdi>{shorten(question, EXCERPT_LENGTH)}</bdi>
        </a>
        <small>{shorten(alike.join(" · "), EXCERPT_LENGTH)}</small>
      </>
    ),
  },
  { heading: "Times", kind: "figure", cell: ({ times }) => times },
];

const ANSWER_COLUMNS: Column<AnswerRow>[] = [
  {
    heading: "Question",
    cell: ({ id, question, text }) => (
      <>
        <a href={`${CONSOLE}/answers/${id}`}>{question}</a>
        <small>{shorten(text, EXCERPT_LENGTH)}</small>
      </>
    ),
  },
  { heading: "State", kind: "figure", cell: (answer) => <AnswerState {...answer} /> },
];

const MAX_QUESTION_LENGTH = 300;
const MAX_ANSWER_LENGTH = 4000;

/** The address names a turn, so that a shopper's words stay out of proxies' logs. */
export const newAnswerRoute = new Hono<ConsoleEnv>().get("/answers/new", async (c) => {
  const turn = await c.var.services.state.db
    .selectFrom("turns")
    .select(["id", "message", "parts"])
    .where("id", "=", readParam(c, "turn"))
    .executeTakeFirst();
  const question = turn ? cut(suggestHeading(turn.message, JSON.parse(turn.parts ?? "[]")), MAX_QUESTION_LENGTH) : "";
  return showPage(c, "Write an answer", <AnswerForm draft={newDraft(question, turn?.id ?? null)} />);
});

export const answerRoutes = new Hono<ConsoleEnv>()
  .get("/answers", listAnswers)
  .get("/answers/:id", async (c) => {
    const saved = await findAnswer(c.var.services.state.db, readParam(c, "id"));
    if (!saved) return showNotFound(c, "There is no such answer.");
    return showPage(c, "Edit an answer", <AnswerForm draft={saved} shown={saved} saved={saved} />);
  })
  .post("/answers", publishAnswer)
  .post("/answers/withdraw", async (c) => {
    const { services } = c.var;
    const { id = "" } = await readFields(c);
    if (!(await findAnswer(services.state.db, id))) return showNotFound(c, "There is no such answer.");
    await withdrawAnswer(services.state, services.now(), c.var.session.audit, id);
    return redirectWithFlash(c, "/answers", (await publishAnswers(services)) ? "withdrawn" : "delayed");
  });

async function publishAnswer(c: ConsoleContext): Promise<Response> {
  const { services, session } = c.var;
  const sent = await readFields(c);
  const saved = await findAnswer(services.state.db, sent.id ?? "");
  const shown = saved && { question: saved.question, text: saved.text };
  const fields = { ...sent, ...(shown && (await readEdit(c, shown)).merged) };
  const { data, error } = draftForm.safeParse(fields);
  if (error) {
    const problem = describeFormError(error, ANSWER_LABELS);
    return showPage(c, "Write an answer", <AnswerForm draft={fields} shown={shown} problem={problem} />, 400);
  }
  const { choice, ...draft } = data;
  const { similar, replaced } = await saveAnswer(services.state, services.now(), session.audit, draft, choice);
  if (similar.length > 0) {
    const problem = "You have already answered a question like this one. Nothing was saved yet: choose below.";
    return showPage(
      c,
      "Write an answer",
      <AnswerForm draft={draft} shown={shown} problem={problem} similar={similar} />,
      409,
    );
  }
  if (!(await publishAnswers(services))) return redirectWithFlash(c, "/answers", "delayed");
  const isMissed = draft.turn_id !== null && (await isStillUnanswered(services, draft.turn_id));
  if (isMissed) return redirectWithFlash(c, `/answers/${draft.id}`, "missed");
  return redirectWithFlash(c, "/answers", replaced > 0 ? "replaced" : "published");
}

async function isStillUnanswered(services: Services, turnId: string): Promise<boolean> {
  const turn = await services.state.db.selectFrom("turns").select("id").where("id", "=", turnId).executeTakeFirst();
  return turn !== undefined && (await findAnsweredTurns(services, [turnId])).size === 0;
}

/** "Is it lead free?" has to name its product, or its answer would be quoted for every one. */
function suggestHeading(message: string, parts: Part[]): string {
  const question = message.replace(/\s+/g, " ");
  const [card, ...others] = parts.findLast((part) => part.type === "products")?.products ?? [];
  const isUnnamed = card && others.length === 0 && !question.toLowerCase().includes(card.title.toLowerCase());
  return isUnnamed ? `${card.title}: ${question}` : question;
}

async function listAnswers(c: ConsoleContext): Promise<Response> {
  const { services } = c.var;
  const answers = services.state.db.selectFrom("answers").selectAll().orderBy("updated_at", "desc").orderBy("id");
  const page = await readPage(c, (limit, offset) => answers.limit(limit).offset(offset).execute());
  const today = dayOf(services.now(), services.config().store.timezone);
  const unanswered = await readUnanswered(services, addDays(today, 1 - RECENT_DAYS), today);
  return showPage(
    c,
    "Answers",
    <>
      <p>Answer a question once. From then on it is quoted word for word, like a passage from your policy pages.</p>
      <section>
        <h2>Asked most in {RECENT_DAYS} days, and not answered</h2>
        <Table columns={UNANSWERED_COLUMNS} rows={unanswered.slice(0, PAGE_SIZE)} empty="No question is waiting." />
      </section>
      <section>
        <h2>Your answers</h2>
        <Table columns={ANSWER_COLUMNS} rows={page.rows} empty="You have not written any yet." />
        <Pager {...page} />
        <p>
          <a href={`${CONSOLE}/answers/new`}>Write an answer to another question</a>
        </p>
      </section>
    </>,
  );
}

const ANSWER_LABELS = { question: "The question", text: "Your answer" };

const draftForm = z.object({
  id: z.uuid(),
  question: z
    .string()
    .max(MAX_QUESTION_LENGTH)
    .transform((question) => question.replace(/\s+/g, " ")),
  text: z.string().max(MAX_ANSWER_LENGTH),
  turn_id: z.string().max(100).nullable().default(null),
  choice: z.enum(["replace", "keep"]).optional(),
});

interface AnswerFormProps {
  draft: Partial<Draft>;
  /** As it is stored, if it is. */
  saved?: AnswerRow;
  /** Its stored words, so that only what is changed in this form is saved. */
  shown?: Pick<AnswerRow, "question" | "text">;
  problem?: string;
  /** Live answers that may be to the same question. */
  similar?: AnswerRow[];
}

function AnswerForm({ draft, saved, shown, problem, similar }: AnswerFormProps): ReactElement {
  const isLive = saved?.withdrawn_at === null;
  return (
    <>
      <FormError>{problem}</FormError>
      {saved && (
        <p>
          <AnswerState {...saved} /> since <Timestamp at={saved.updated_at} />.
        </p>
      )}
      <Form
        action="/answers"
        fields={{
          id: draft.id ?? "",
          turn_id: draft.turn_id ?? "",
          shown: shown ? JSON.stringify(shown, ["question", "text"]) : "",
        }}
      >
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
        {similar ? (
          <SimilarAnswers answers={similar} />
        ) : (
          <button type="submit">{isLive ? "Publish these changes" : "Publish this answer"}</button>
        )}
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

function SimilarAnswers({ answers }: { answers: AnswerRow[] }): ReactElement {
  return (
    <>
      {answers.map(({ id, question, text }) => (
        <Blockquote key={id} by={`Live now: ${question}`} text={text} />
      ))}
      <div className="buttons">
        <button type="submit" name="choice" value="replace">
          Publish in its place
        </button>
        <button type="submit" name="choice" value="keep" className="second">
          It is another question: keep both
        </button>
      </div>
    </>
  );
}

function AnswerState({ withdrawn_at }: AnswerRow): ReactElement {
  return withdrawn_at === null ? <Status tone="good">Published</Status> : <span className="quiet">Withdrawn</span>;
}
