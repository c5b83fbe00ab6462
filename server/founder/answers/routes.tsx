import { Hono } from "hono";
import type { Part } from "../../../tools/parts.ts";
import { cut, shorten } from "../../../tools/text/cut.ts";
import { addDays, dayOf } from "../../shop/calendar.ts";
import type { AnswerRow } from "../../state/console-tables.ts";
import { readUnanswered, type Unanswered } from "../digest/unanswered.ts";
import { describeFormError, readFields, readParam } from "../ui/input.ts";
import { PAGE_SIZE, Pager, readPage } from "../ui/paging.tsx";
import { redirectWithFlash, showNotFound, showPage } from "../ui/show.tsx";
import { type Column, Table } from "../ui/table.tsx";
import { CONSOLE, type ConsoleContext, type ConsoleEnv } from "../ui/viewer.ts";
import { ANSWER_LABELS, AnswerForm, AnswerState, draftForm, MAX_QUESTION_LENGTH } from "./form.tsx";
import { publishAnswers } from "./publish.ts";
import { findAnswer, newDraft, saveAnswer, withdrawAnswer } from "./records.ts";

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

/** The address names a turn, so that a shopper's words stay out of proxies' logs. */
export const newAnswerRoute = new Hono<ConsoleEnv>().get("/answers/new", async (c) => {
  const turn = await c.var.installation.shop.state.db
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
    const saved = await findAnswer(c.var.installation.shop.state.db, readParam(c, "id"));
    if (!saved) return showNotFound(c, "There is no such answer.");
    return showPage(c, "Edit an answer", <AnswerForm draft={saved} saved={saved} />);
  })
  .post("/answers", async (c) => {
    const { shop } = c.var.installation;
    const fields = await readFields(c);
    const { data: draft, error } = draftForm.safeParse(fields);
    if (error)
      return showPage(
        c,
        "Write an answer",
        <AnswerForm draft={fields} problem={describeFormError(error, ANSWER_LABELS)} />,
        400,
      );
    await saveAnswer(shop, c.var.session.audit, draft);
    return redirectWithFlash(c, "/answers", (await publishAnswers(shop)) ? "published" : "delayed");
  })
  .post("/answers/withdraw", async (c) => {
    const { shop } = c.var.installation;
    const { id = "" } = await readFields(c);
    if (!(await findAnswer(shop.state.db, id))) return showNotFound(c, "There is no such answer.");
    await withdrawAnswer(shop, c.var.session.audit, id);
    return redirectWithFlash(c, "/answers", (await publishAnswers(shop)) ? "withdrawn" : "delayed");
  });

/** "Is it lead free?" has to name its product, or its answer would be quoted for every one. */
function suggestHeading(message: string, parts: Part[]): string {
  const question = message.replace(/\s+/g, " ");
  const [card, ...others] = parts.findLast((part) => part.type === "products")?.products ?? [];
  const isUnnamed = card && others.length === 0 && !question.toLowerCase().includes(card.title.toLowerCase());
  return isUnnamed ? `${card.title}: ${question}` : question;
}

async function listAnswers(c: ConsoleContext): Promise<Response> {
  const { shop } = c.var.installation;
  const answers = shop.state.db.selectFrom("answers").selectAll().orderBy("updated_at", "desc").orderBy("id");
  const page = await readPage(c, (limit, offset) => answers.limit(limit).offset(offset).execute());
  const today = dayOf(shop.now(), shop.config.store.timezone);
  const unanswered = await readUnanswered(shop, addDays(today, 1 - RECENT_DAYS), today);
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
