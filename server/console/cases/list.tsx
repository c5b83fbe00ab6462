// The list of cases.

import type { ReactElement } from "react";
import { shorten } from "../../../tools/text/cut.ts";
import { type CaseState, type CaseSummary, listCases } from "../../desk/cases/records.ts";
import { RecordLink, Status, Timestamp } from "../ui/components.tsx";
import type { ConsoleContext } from "../ui/context.ts";
import { SearchForm } from "../ui/forms.tsx";
import { showPage } from "../ui/layout.tsx";
import { type Column, Filters, Pager, readPage, Table } from "../ui/lists.tsx";
import { readParam } from "../ui/requests.ts";

const LINE_LENGTH = 120;
const NO_MATCH = "No case has that email address or reference. Type the whole of it.";

export const CASE_STATES: Record<CaseState, { label: string; empty: string }> = {
  waiting: { label: "Waiting for you", empty: "No case is waiting for you." },
  answered: { label: "Answered", empty: "No case is answered and still open." },
  closed: { label: "Closed", empty: "No case is closed." },
};

export const CASE_COLUMNS: Column<CaseSummary>[] = [
  { heading: "Latest message", cell: (summary) => <LatestMessage {...summary} /> },
  { heading: "Opened", kind: "aside", cell: ({ openedAt }) => <Timestamp at={openedAt} /> },
  { heading: "Case", kind: "figure", cell: ({ reference }) => reference },
];

export async function showCases(c: ConsoleContext): Promise<Response> {
  const { db } = c.var.services.state;
  const states = Object.keys(CASE_STATES) as CaseState[];
  const state = states.find((one) => one === c.req.query("show")) ?? "waiting";
  const search = readParam(c, "q");
  const which = search ? { search } : state;
  const cases = await readPage(c, async (limit, offset) => (await listCases(db, which, { limit, offset })).cases);
  const empty = search ? NO_MATCH : CASE_STATES[state].empty;
  const links = Object.fromEntries(states.map((one) => [CASE_STATES[one].label, `?show=${one}`]));
  const page = (
    <>
      <SearchForm label="Email address or reference" defaultValue={search} />
      <Filters links={links} current={search ? "" : `?show=${state}`} />
      <Table columns={CASE_COLUMNS} rows={cases.rows} empty={cases.newer ? "There are no more." : empty} />
      <Pager {...cases} />
    </>
  );
  return showPage(c, "Cases", page);
}

function LatestMessage({ reference, message, email, orderNumbers, isUrgent }: CaseSummary): ReactElement {
  return (
    <>
      <RecordLink to={`/cases/${reference}`} text={shorten(message, LINE_LENGTH) || "No message"} />
      <small className="marks">
        <span>{[email, ...orderNumbers].join(" · ")}</span>
        {isUrgent && <Status tone="warn">Wants a change or refund</Status>}
      </small>
    </>
  );
}
