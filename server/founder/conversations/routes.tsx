import { Hono } from "hono";
import type { ReactElement } from "react";
import { shorten } from "../../../tools/text/cut.ts";
import { counted } from "../../wording.ts";
import { dayText } from "../days.ts";
import { dollars } from "../dollars.ts";
import { State, type Tone, When } from "../ui/figures.tsx";
import { dayIn, paramOf } from "../ui/input.ts";
import { Filters, Pager, readPage } from "../ui/paging.tsx";
import { show, showMissing } from "../ui/show.tsx";
import { type Column, Table } from "../ui/table.tsx";
import { type ConsoleEnv, useViewer } from "../ui/viewer.ts";
import { type ListedConversation, listConversations, MARKS, type Mark, readConversation } from "./records.ts";
import { TurnRecord } from "./turn.tsx";

const LINE_LENGTH = 120;

const MARK_LABELS: Record<Mark, [label: string, tone: Tone]> = {
  unanswered: ["Unanswered", "warn"],
  "rated-down": ["Rated down", "bad"],
  held: ["Held prose", "warn"],
};

const COLUMNS: Column<ListedConversation>[] = [
  { heading: "First message", cell: (conversation) => <Opening {...conversation} /> },
  { heading: "Started", kind: "aside", cell: ({ startedAt }) => <When at={startedAt} /> },
  { heading: "Cost", kind: "figure", cell: ({ costMicros }) => dollars(costMicros) },
];

export const conversationRoutes = new Hono<ConsoleEnv>()
  .get("/conversations", async (c) => {
    const { shop } = c.var.installation;
    const day = dayIn(c, "day");
    const mark = MARKS.find((one) => one === c.req.query("show"));
    const page = await readPage(c, (limit, offset) => listConversations(shop, { day, mark }, limit, offset));
    const queryFor = (shown: string): string => `?${new URLSearchParams({ ...(day && { day }), show: shown })}`;
    const marked = MARKS.map((one) => [MARK_LABELS[one][0], queryFor(one)]);
    return show(
      c,
      day ? `Conversations on ${dayText(day)}` : "Conversations",
      <>
        <Filters links={{ All: queryFor("all"), ...Object.fromEntries(marked) }} current={queryFor(mark ?? "all")} />
        <Table
          columns={COLUMNS}
          rows={page.rows}
          empty={day || mark || page.newer ? "No conversation matches." : "No shopper has asked anything yet."}
        />
        <Pager {...page} />
      </>,
    );
  })
  .get("/conversations/:id", async (c) => {
    const { shop } = c.var.installation;
    const page = await readPage(c, (limit, offset) => readConversation(shop, paramOf(c, "id"), limit, offset));
    if (page.rows.length === 0) return showMissing(c, "There is no such conversation. It may have expired.");
    return show(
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

function Opening({ id, firstMessage, turns, marks, caseReference }: ListedConversation): ReactElement {
  const { base } = useViewer();
  return (
    <>
      <a href={`${base}/conversations/${id}`}>
        <bdi>{shorten(firstMessage, LINE_LENGTH) || "No message"}</bdi>
      </a>
      <small className="marks">
        <span>{counted(turns, "message")}</span>
        {caseReference && <State tone="warn">Case {caseReference}</State>}
        {marks.map((mark) => (
          <State key={mark} tone={MARK_LABELS[mark][1]}>
            {MARK_LABELS[mark][0]}
          </State>
        ))}
      </small>
    </>
  );
}
