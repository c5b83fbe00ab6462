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
import { CASE_COLUMNS } from "../cases/list.tsx";
import { RecordLink, Section, Status, Timestamp, type Tone } from "../ui/components.tsx";
import type { ConsoleContext, ConsoleEnv } from "../ui/context.ts";
import { Field, SearchForm } from "../ui/forms.tsx";
import { showNotFound, showPage } from "../ui/layout.tsx";
import { type Column, Filters, Pager, readPage, Table } from "../ui/lists.tsx";
import { readDayParam, readParam } from "../ui/requests.ts";
import { TurnRecord } from "../ui/turn.tsx";
import { catchUp } from "./catch-up.tsx";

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
  .get("/conversations", showConversations)
  .get("/conversations/:id", showConversation);

function readFilter(c: ConsoleContext): Filter {
  const day = readDayParam(c, "day");
  const days = [readDayParam(c, "from") ?? day, readDayParam(c, "to") ?? day];
  const [from, to] = days.every(Boolean) ? days.toSorted() : days;
  const query = cut(readParam(c, "q"), MAX_QUERY_LENGTH) || undefined;
  const flag = TURN_FLAGS.find((one) => one === c.req.query("show"));
  return { query, from, to, flag };
}

async function showConversations(c: ConsoleContext): Promise<Response> {
  const { state, now } = c.var.services;
  const filter = readFilter(c);
  const { query, from, to, flag } = filter;
  const delayNote = await catchUp((budgetMs) => summarizeConversations(state, budgetMs));
  const found = await readPage(c, (limit, offset) => listConversations(state, now(), filter, limit, offset));
  // Addresses are masked in conversations, so the cases themselves are searched for one.
  const cases = query ? (await listCases(state.db, { search: query })).cases : [];
  const kept = { ...(query && { q: query }), ...(from && { from }), ...(to && { to }) };
  const queryFor = (show: string): string => `?${new URLSearchParams({ ...kept, show })}`;
  const flagged = TURN_FLAGS.map((one) => [FLAG_LABELS[one][0], queryFor(one)]);
  const noMatch = cases.length > 0 ? "Each case above links to its conversation." : "No conversation matches.";
  const isNarrowed = query || from || to || flag || found.newer;
  const page = (
    <>
      <SearchForm
        label="Words in any message"
        defaultValue={query}
        maxLength={MAX_QUERY_LENGTH}
        fields={{ show: flag }}
      >
        <details open={Boolean(from || to)}>
          <summary>By date</summary>
          <div>
            <Field name="from" label="From" type="date" defaultValue={from} />
            <Field name="to" label="To" type="date" defaultValue={to} />
          </div>
        </details>
      </SearchForm>
      {cases.length > 0 && (
        <Section title="Cases with that address or reference">
          <Table columns={CASE_COLUMNS} rows={cases} />
        </Section>
      )}
      <Filters links={{ All: queryFor("all"), ...Object.fromEntries(flagged) }} current={queryFor(flag ?? "all")} />
      {delayNote}
      <Table columns={COLUMNS} rows={found.rows} empty={isNarrowed ? noMatch : "No shopper has asked anything yet."} />
      <Pager {...found} />
    </>
  );
  return showPage(c, from && from === to ? `Conversations on ${formatDay(from)}` : "Conversations", page);
}

async function showConversation(c: ConsoleContext): Promise<Response> {
  const id = readParam(c, "id");
  const { state, now } = c.var.services;
  const turns = await readPage(c, (limit, offset) => readTurnsWithCost(state.db, now(), id, limit, offset));
  if (turns.rows.length === 0) return showNotFound(c, "There is no such conversation. It may have expired.");
  const { calls, micros } = await readTotalCost(state.db, now(), id);
  const page = (
    <>
      <p>
        Total cost: <strong>{formatDollars(micros)}</strong>, for {pluralize(calls, "model call")}.
      </p>
      <p className="quiet">Emails, phones and card numbers were masked before these messages were stored.</p>
      {turns.rows.map((turn) => (
        <TurnRecord key={turn.id} turn={turn} />
      ))}
      <Pager {...turns} />
    </>
  );
  return showPage(c, "Conversation", page);
}

function FirstMessage({ id, firstMessage, excerpt, turns, flags, caseReference }: ListedConversation): ReactElement {
  return (
    <>
      <RecordLink to={`/conversations/${id}`} text={shorten(firstMessage, LINE_LENGTH) || "No message"} />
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
