import { Hono } from "hono";
import type { ReactElement } from "react";
import { cut, shorten } from "../../../tools/text/cut.ts";
import {
  type Filter,
  type ListedConversation,
  listConversations,
  readTotalCost,
  readTurnsWithCost,
  TURN_FLAGS,
  type TurnFlag,
} from "../../conversations/history.ts";
import { summarizeConversations } from "../../conversations/summaries.ts";
import { listCases } from "../../desk/cases/records.ts";
import { formatDay, formatDollars, pluralize } from "../../format.ts";
import { type Column, Filters, Pager, readPage, Status, Table, Timestamp, type Tone } from "../ui/components.tsx";
import { type ConsoleEnv, useViewer } from "../ui/context.ts";
import { Field, readDayParam, readParam } from "../ui/forms.tsx";
import { showNotFound, showPage } from "../ui/layout.tsx";
import { CASE_COLUMNS } from "./cases.tsx";
import { catchUp } from "./catch-up.tsx";
import { TurnRecord } from "./turn.tsx";

const LINE_LENGTH = 120;
const MAX_QUERY_LENGTH = 200;

const FLAG_LABELS: Record<TurnFlag, [label: string, tone: Tone]> = {
  unanswered: ["Unanswered question", "warn"],
  "rated-down": ["Rated down", "bad"],
  held: ["With Claude's sentence", "warn"],
};

const COLUMNS: Column<ListedConversation>[] = [
  { heading: "First message", cell: (conversation) => <FirstMessage {...conversation} /> },
  { heading: "Started", kind: "aside", cell: ({ startedAt }) => <Timestamp at={startedAt} /> },
  { heading: "Cost", kind: "figure", cell: ({ costMicros }) => formatDollars(costMicros) },
];

export const conversationRoutes = new Hono<ConsoleEnv>()
  .get("/conversations", async (c) => {
    const { state, now } = c.var.services;
    const day = readDayParam(c, "day");
    const days = [readDayParam(c, "from") ?? day, readDayParam(c, "to") ?? day];
    const [from, to] = days.every(Boolean) ? days.toSorted() : days;
    const query = cut(readParam(c, "q"), MAX_QUERY_LENGTH) || undefined;
    const flag = TURN_FLAGS.find((one) => one === c.req.query("show"));
    const filter = { query, from, to, flag };
    const delayNote = await catchUp((budgetMs) => summarizeConversations(state, budgetMs));
    const page = await readPage(c, (limit, offset) => listConversations(state, now(), filter, limit, offset));
    // Addresses are masked in conversations, so the cases themselves are searched for one.
    const cases = query ? (await listCases(state.db, { search: query })).cases : [];
    const kept = { ...(query && { q: query }), ...(from && { from }), ...(to && { to }) };
    const queryFor = (show: string): string => `?${new URLSearchParams({ ...kept, show })}`;
    const flagged = TURN_FLAGS.map((one) => [FLAG_LABELS[one][0], queryFor(one)]);
    const noMatch = cases.length > 0 ? "Each case above links to its conversation." : "No conversation matches.";
    const isNarrowed = query || from || to || flag || page.newer;
    return showPage(
      c,
      from && from === to ? `Conversations on ${formatDay(from)}` : "Conversations",
      <>
        <SearchForm {...filter} />
        {cases.length > 0 && (
          <section>
            <h2>Cases with that address or reference</h2>
            <Table columns={CASE_COLUMNS} rows={cases} />
          </section>
        )}
        <Filters links={{ All: queryFor("all"), ...Object.fromEntries(flagged) }} current={queryFor(flag ?? "all")} />
        {delayNote}
        <Table columns={COLUMNS} rows={page.rows} empty={isNarrowed ? noMatch : "No shopper has asked anything yet."} />
        <Pager {...page} />
      </>,
    );
  })
  .get("/conversations/:id", async (c) => {
    const { state, now } = c.var.services;
    const page = await readPage(c, (limit, offset) =>
      readTurnsWithCost(state.db, now(), readParam(c, "id"), limit, offset),
    );
    if (page.rows.length === 0) return showNotFound(c, "There is no such conversation. It may have expired.");
    const { calls, micros } = await readTotalCost(state.db, now(), readParam(c, "id"));
    return showPage(
      c,
      "Conversation",
      <>
        <p>
          Total cost: <strong>{formatDollars(micros)}</strong>, for {pluralize(calls, "model call")}.
        </p>
        <p className="quiet">Emails, phones and card numbers were masked before these messages were stored.</p>
        {page.rows.map((turn) => (
          <TurnRecord key={turn.id} turn={turn} />
        ))}
        <Pager {...page} />
      </>,
    );
  });

function SearchForm({ query, from, to, flag }: Filter): ReactElement {
  return (
    <search>
      <form className="search">
        <Field
          name="q"
          label="Words in any message"
          type="search"
          defaultValue={query}
          maxLength={MAX_QUERY_LENGTH}
          dir="auto"
        />
        <button type="submit">Search</button>
        <details open={Boolean(from || to)}>
          <summary>By date</summary>
          <div>
            <Field name="from" label="From" type="date" defaultValue={from} />
            <Field name="to" label="To" type="date" defaultValue={to} />
          </div>
        </details>
        {flag && <input type="hidden" name="show" value={flag} />}
      </form>
    </search>
  );
}

function FirstMessage({ id, firstMessage, excerpt, turns, flags, caseReference }: ListedConversation): ReactElement {
  const { base } = useViewer();
  return (
    <>
      <a href={`${base}/conversations/${id}`}>
        <bdi>{shorten(firstMessage, LINE_LENGTH) || "No message"}</bdi>
      </a>
      {excerpt && (
        <small>
          <bdi>“{shorten(excerpt, 2 * LINE_LENGTH)}”</bdi>
        </small>
      )}
      <small className="marks">
        <span>{pluralize(turns, "message")}</span>
        {caseReference && <Status tone="warn">Case {caseReference}</Status>}
        {flags.map((flag) => (
          <Status key={flag} tone={FLAG_LABELS[flag][1]}>
            {FLAG_LABELS[flag][0]}
          </Status>
        ))}
      </small>
    </>
  );
}
