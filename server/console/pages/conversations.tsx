import { Hono } from "hono";
import type { ReactElement } from "react";
import { shorten } from "../../../tools/text/cut.ts";
import {
  type ListedConversation,
  listConversations,
  readTurnsWithCost,
  TURN_FLAGS,
  type TurnFlag,
} from "../../conversations/history.ts";
import { formatDay, formatDollars, pluralize } from "../../format.ts";
import { type Column, Filters, Pager, readPage, Status, Table, Timestamp, type Tone } from "../ui/components.tsx";
import { type ConsoleEnv, useViewer } from "../ui/context.ts";
import { readDayParam, readParam } from "../ui/forms.tsx";
import { showNotFound, showPage } from "../ui/layout.tsx";
import { TurnRecord } from "./turn.tsx";

const LINE_LENGTH = 120;

const FLAG_LABELS: Record<TurnFlag, [label: string, tone: Tone]> = {
  unanswered: ["Unanswered", "warn"],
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
    const flag = TURN_FLAGS.find((one) => one === c.req.query("show"));
    const page = await readPage(c, (limit, offset) => listConversations(state.db, now(), { day, flag }, limit, offset));
    const queryFor = (shown: string): string => `?${new URLSearchParams({ ...(day && { day }), show: shown })}`;
    const flagged = TURN_FLAGS.map((one) => [FLAG_LABELS[one][0], queryFor(one)]);
    return showPage(
      c,
      day ? `Conversations on ${formatDay(day)}` : "Conversations",
      <>
        <Filters links={{ All: queryFor("all"), ...Object.fromEntries(flagged) }} current={queryFor(flag ?? "all")} />
        <Table
          columns={COLUMNS}
          rows={page.rows}
          empty={day || flag || page.newer ? "No conversation matches." : "No shopper has asked anything yet."}
        />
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
    return showPage(
      c,
      "Conversation",
      <>
        <p className="quiet">Emails, phones and card numbers were masked before these messages were stored.</p>
        {page.rows.map((turn) => (
          <TurnRecord key={turn.id} turn={turn} />
        ))}
        <Pager {...page} />
      </>,
    );
  });

function FirstMessage({ id, firstMessage, turns, flags, caseReference }: ListedConversation): ReactElement {
  const { base } = useViewer();
  return (
    <>
      <a href={`${base}/conversations/${id}`}>
        <bdi>{shorten(firstMessage, LINE_LENGTH) || "No message"}</bdi>
      </a>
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
