// The Answers page: what shoppers asked in vain, and the founder's own answers.

import { Hono } from "hono";
import type { ReactElement } from "react";
import { z } from "zod";
import type { Part } from "../../../tools/parts.ts";
import { cut, shorten } from "../../../tools/text/cut.ts";
import type { AnswerRow } from "../../db/state-tables/console.ts";
import type { TurnRow } from "../../db/state-tables/conversations.ts";
import { findAnsweredTurns } from "../../digest/ask-again.ts";
import { readUnanswered, type Unanswered } from "../../digest/unanswered.ts";
import type { Services } from "../../setup/services.ts";
import { publishAnswers } from "../../sources/founder-answers.ts";
import { addDays, storeToday } from "../../time.ts";
import { Blockquote, Link, RecordLink, Section, Status, Timestamp } from "../ui/components.tsx";
import type { ConsoleContext, ConsoleEnv } from "../ui/context.ts";
import { Button, EditForm, Field, Form, TextArea } from "../ui/forms.tsx";
import { redirectWithFlash, showNotFound, showPage } from "../ui/layout.tsx";
import { type Column, PAGE_SIZE, Pager, readPage, Table } from "../ui/lists.tsx";
import { handleEdit, parseForm, readEdit, readParam } from "../ui/requests.ts";
import { type Draft, findAnswer, newDraft, saveAnswer, withdrawAnswer } from "./answer-records.ts";

const EXCERPT_LENGTH = 140;
const RECENT_DAYS = 30;
const MAX_QUESTION_LENGTH = 300;
const MAX_ANSWER_LENGTH = 4000;
const LABELS = { question: "The question", text: "Your answer" };
const QUESTION_HINT =
  "Every shopper sees this as the heading, so take out anything personal. If it is about one product, name it.";
const TEXT_HINT = "It is quoted word for word, as your store's policy.";
const ALREADY_ANSWERED = "You have already answered a question like this one. Nothing was saved yet: choose below.";

const UNANSWERED_COLUMNS: Column<Unanswered>[] = [
  {
    heading: "Question",
    cell: ({ question, turnId }) => (
      <RecordLink to={`/answers/new?turn=${turnId}`} text={shorten(question, EXCERPT_LENGTH)} />
    ),
    note: ({ alike }) => shorten(alike.join(" · "), EXCERPT_LENGTH),
  },
  { heading: "Times", kind: "figure", cell: ({ times }) => times },
];

const ANSWER_COLUMNS: Column<AnswerRow>[] = [
  {
    heading: "Question",
    cell: ({ id, question }) => <RecordLink to={`/answers/${id}`} text={question} />,
    note: ({ text }) => shorten(text, EXCERPT_LENGTH),
  },
  { heading: "State", kind: "figure", cell: (answer) => <AnswerState {...answer} /> },
];

const answerForm = z.object({
  id: z.uuid(),
  question: z
    .string()
    .max(MAX_QUESTION_LENGTH)
    .transform((question) => question.replace(/\s+/g, " ")),
  text: z.string().max(MAX_ANSWER_LENGTH),
  turn_id: z.string().max(100).nullable().default(null),
  choice: z.enum(["replace", "keep"]).optional(),
});

/** The address names a turn, so that a shopper's words stay out of proxies' logs. */
export const newAnswerRoute = new Hono<ConsoleEnv>().get("/answers/new", async (c) => {
  const turn = await findTurn(c.var.services, readParam(c, "turn"));
  const question = turn ? cut(suggestHeading(turn.message, JSON.parse(turn.parts ?? "[]")), MAX_QUESTION_LENGTH) : "";
  return showPage(c, "Write an answer", <AnswerForm draft={newDraft(question, turn?.id ?? null)} />);
});

export const answerRoutes = new Hono<ConsoleEnv>()
  .get("/answers", listAnswers)
  .get("/answers/:id", async (c) => {
    const saved = await findAnswer(c.var.services.state.db, readParam(c, "id"));
    if (!saved) return showNotFound(c, "There is no such answer.");
    return showPage(c, "Edit an answer", <AnswerForm draft={saved} saved={saved} />);
  })
  .post("/answers", handleEdit(publishAnswer, showRefusal))
  .post("/answers/withdraw", async (c) => {
    const { services, session } = c.var;
    const { id = "" } = c.var.fields;
    if (!(await findAnswer(services.state.db, id))) return showNotFound(c, "There is no such answer.");
    await withdrawAnswer(services.state, services.now(), session.audit, id);
    return redirectWithFlash(c, `/answers/${id}`, (await publishAnswers(services)) ? "withdrawn" : "delayed");
  });

function findTurn({ state }: Services, id: string): Promise<Pick<TurnRow, "id" | "message" | "parts"> | undefined> {
  return state.db.selectFrom("turns").select(["id", "message", "parts"]).where("id", "=", id).executeTakeFirst();
}

async function publishAnswer(c: ConsoleContext): Promise<Response> {
  const { services, session, fields } = c.var;
  const saved = await findAnswer(services.state.db, fields.id ?? "");
  const edit = saved && readEdit(c, { question: saved.question, text: saved.text });
  const { choice, ...draft } = parseForm(answerForm, LABELS, { ...fields, ...edit?.merged });
  const { similar, replaced } = await saveAnswer(services.state, services.now(), session.audit, draft, choice);
  if (similar.length > 0) {
    c.set("refusal", { problem: ALREADY_ANSWERED });
    return showPage(c, "Write an answer", <AnswerForm draft={draft} saved={saved} similar={similar} />, 409);
  }
  if (!(await publishAnswers(services))) return redirectWithFlash(c, "/answers", "delayed");
  const turn = await findTurn(services, draft.turn_id ?? "");
  const isMissed = turn && (await findAnsweredTurns(services, [turn.id])).size === 0;
  if (isMissed) return redirectWithFlash(c, `/answers/${draft.id}`, "missed");
  return redirectWithFlash(c, "/answers", replaced > 0 ? "replaced" : "published");
}

async function showRefusal(c: ConsoleContext): Promise<Response> {
  const saved = await findAnswer(c.var.services.state.db, c.var.fields.id ?? "");
  return showPage(c, "Write an answer", <AnswerForm draft={c.var.fields} saved={saved} />);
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
  const query = services.state.db.selectFrom("answers").selectAll().orderBy("updated_at", "desc").orderBy("id");
  const answers = await readPage(c, (limit, offset) => query.limit(limit).offset(offset).execute());
  const today = storeToday(services);
  const unanswered = await readUnanswered(services, addDays(today, 1 - RECENT_DAYS), today);
  const page = (
    <>
      <p>Answer a question once. From then on it is quoted word for word, like a passage from your policy pages.</p>
      <Section title={`Asked most in ${RECENT_DAYS} days, and not answered`}>
        <Table columns={UNANSWERED_COLUMNS} rows={unanswered.slice(0, PAGE_SIZE)} empty="No question is waiting." />
      </Section>
      <Section title="Your answers">
        <Table columns={ANSWER_COLUMNS} rows={answers.rows} empty="You have not written any yet." />
        <Pager {...answers} />
        <p>
          <Link to="/answers/new">Write an answer to another question</Link>
        </p>
      </Section>
    </>
  );
  return showPage(c, "Answers", page);
}

interface AnswerFormProps {
  draft: Partial<Draft>;
  /** As it is stored, if it is. */
  saved?: AnswerRow;
  /** Live answers that may be to the same question. */
  similar?: AnswerRow[];
}

function AnswerForm({ draft, saved, similar }: AnswerFormProps): ReactElement {
  const { question, text } = saved ?? draft;
  const isLive = saved?.withdrawn_at === null;
  // All that is typed in a new answer's form counts as changed, even when it is sent a second time.
  const fields = { id: draft.id, turn_id: draft.turn_id ?? "", ...(!saved && { shown: "" }) };
  const submit = isLive ? "Publish these changes" : "Publish this answer";
  return (
    <>
      {saved && (
        <p>
          <AnswerState {...saved} /> since <Timestamp at={saved.updated_at} />.
        </p>
      )}
      {/* It is not sent in place, since the reply may be a page with a choice to make. */}
      <EditForm action="/answers" saved={{ question, text }} fields={fields} data-keep={undefined}>
        <Field
          name="question"
          label={LABELS.question}
          hint={QUESTION_HINT}
          maxLength={MAX_QUESTION_LENGTH}
          dir="auto"
          required
        />
        <TextArea name="text" label={LABELS.text} hint={TEXT_HINT} maxLength={MAX_ANSWER_LENGTH} dir="auto" required />
        {similar ? <SimilarAnswers answers={similar} /> : <Button text={submit} />}
      </EditForm>
      {isLive && (
        <Form
          action="/answers/withdraw"
          data-keep
          fields={{ id: saved.id }}
          className="entry"
          submit="Withdraw this answer"
          look="second"
        >
          <p>A withdrawn answer is no longer quoted. It stays in your list, and can be published again.</p>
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
        <Button name="choice" value="replace" text="Publish in its place" />
        <Button name="choice" value="keep" text="It is another question: keep both" look="second" />
      </div>
    </>
  );
}

function AnswerState({ withdrawn_at }: AnswerRow): ReactElement {
  return withdrawn_at === null ? <Status tone="good">Published</Status> : <span className="quiet">Withdrawn</span>;
}
