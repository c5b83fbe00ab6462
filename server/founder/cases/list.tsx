import type { ReactElement } from "react";
import { shorten } from "../../../tools/text/cut.ts";
import { type CaseState, type CaseSummary, listCases } from "../../desk/cases/read.ts";
import { Status, Timestamp } from "../ui/figures.tsx";
import { Filters, Pager, readPage } from "../ui/paging.tsx";
import { showPage } from "../ui/show.tsx";
import { type Column, Table } from "../ui/table.tsx";
import { type ConsoleContext, useViewer } from "../ui/viewer.ts";

const LINE_LENGTH = 120;

const STATES: Record<CaseState, { label: string; empty: string }> = {
  waiting: { label: "Waiting for you", empty: "No case is waiting for you." },
  answered: { label: "Answered", empty: "No case is answered and still open." },
  closed: { label: "Closed", empty: "No case is closed." },
};

const COLUMNS: Column<CaseSummary>[] = [
  { heading: "Latest message", cell: (summary) => <LatestMessage {...summary} /> },
  { heading: "Opened", kind: "aside", cell: ({ openedAt }) => <Timestamp at={openedAt} /> },
  { heading: "Case", kind: "figure", cell: ({ reference }) => reference },
];

export async function showCases(c: ConsoleContext): Promise<Response> {
  const { shop } = c.var.installation;
  const states = Object.keys(STATES) as CaseState[];
  const state = states.find((one) => one === c.req.query("show")) ?? "waiting";
  const page = await readPage(c, async (limit, offset) => (await listCases(shop, state, { limit, offset })).cases);
  const links = Object.fromEntries(states.map((one) => [STATES[one].label, `?show=${one}`]));
  return showPage(
    c,
    "Cases",
    <>
      <Filters links={links} current={`?show=${state}`} />
      <Table columns={COLUMNS} rows={page.rows} empty={page.newer ? "There are no more." : STATES[state].empty} />
      <Pager {...page} />
    </>,
  );
}

function LatestMessage({ reference, message, email, orderNumbers, isUrgent }: CaseSummary): ReactElement {
  const { base } = useViewer();
  return (
    <>
      <a href={`${base}/cases/${reference}`}>
        <bdi>{shorten(message, LINE_LENGTH) || "No message"}</bdi>
      </a>
      <small className="marks">
        <span>{[email, ...orderNumbers].join(" · ")}</span>
        {isUrgent && <Status tone="warn">Wants a change or refund</Status>}
      </small>
    </>
  );
}

export function CaseStateLabel({ state }: { state: CaseState }): ReactElement {
  const { label } = STATES[state];
  return state === "closed" ? (
    <span>{label}</span>
  ) : (
    <Status tone={state === "waiting" ? "warn" : "good"}>{label}</Status>
  );
}
