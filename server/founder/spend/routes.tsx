// Model spend, a month to a page, since that is what the cap and Anthropic's bill go by.

import { Readable } from "node:stream";
import { Hono } from "hono";
import type { ReactElement } from "react";
import { WARNING_SHARE } from "../../desk/caps.ts";
import { type CapsMicros, capsMicros } from "../../meter/ledger.ts";
import { type DaySpend, readDailySpend } from "../../meter/spend.ts";
import { addDays, dayOf, monthOf } from "../../shop/calendar.ts";
import { daysInMonth, formatDay, formatMonth } from "../days.ts";
import { formatCap, formatDollars, formatShare } from "../dollars.ts";
import { Status } from "../ui/figures.tsx";
import { Pager } from "../ui/paging.tsx";
import { showPage } from "../ui/show.tsx";
import { type Column, DefinitionList, Table } from "../ui/table.tsx";
import { type ConsoleContext, type ConsoleEnv, SAMPLE, useViewer } from "../ui/viewer.ts";
import { SpendChart } from "./chart.tsx";
import { ledgerCsv } from "./ledger-csv.ts";

const MONTH = /^2\d{3}-(?:0[1-9]|1[0-2])$/;

export const spendRoutes = new Hono<ConsoleEnv>().get("/spend", showMonth).get("/ledger.csv", sendLedger);

async function showMonth(c: ConsoleContext): Promise<Response> {
  const { shop } = c.var.installation;
  const { db } = shop.state;
  const thisMonth = monthOf(dayOf(shop.now(), shop.config.store.timezone));
  const month = MONTH.exec(c.req.query("month") ?? "")?.[0] ?? thisMonth;
  const length = daysInMonth(month);
  const last = `${month}-${length}`;
  const days = await readDailySpend(db, last, length, shop.now());
  const { spentBefore } = await db
    .selectFrom("ledger")
    .select(({ fn }) => fn.max<string | null>("day").as("spentBefore"))
    .where("day", "<", `${month}-01`)
    .executeTakeFirstOrThrow();
  const newer = monthOf(addDays(last, 1));
  const older = spentBefore ? monthOf(spentBefore) : undefined;
  const page = (
    <>
      <Statement days={days} caps={capsMicros(shop.config.caps)} />
      <Pager
        newer={month < thisMonth ? `?month=${newer}` : undefined}
        older={older && `?month=${older}`}
        labels={[formatMonth(newer), older ? formatMonth(older) : ""]}
      />
    </>
  );
  return showPage(c, `Spend in ${formatMonth(month)}`, page);
}

function sendLedger(c: ConsoleContext): Response {
  const isSample = c.var.base === SAMPLE;
  const rows = Readable.from(ledgerCsv(c.var.installation.shop.state.db, isSample));
  return c.body(Readable.toWeb(rows) as ReadableStream, 200, {
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": `attachment; filename="${isSample ? "sample-ledger" : "ledger"}.csv"`,
  });
}

function Statement({ days, caps }: { days: DaySpend[]; caps: CapsMicros }): ReactElement {
  const { base } = useViewer();
  const total = (field: "costMicros" | "calls" | "heldMicros"): number =>
    days.reduce((sum, day) => sum + day[field], 0);
  const columns: Column<DaySpend>[] = [
    { heading: "Day", cell: ({ day }) => <a href={`${base}/conversations?day=${day}`}>{formatDay(day)}</a> },
    { heading: "Calls", kind: "figure", cell: ({ calls }) => calls.toLocaleString("en") },
    { heading: "Of cap", kind: "figure", cell: ({ costMicros }) => <Share micros={costMicros} capMicros={caps.day} /> },
    { heading: "Cost", kind: "figure", cell: ({ costMicros }) => formatDollars(costMicros) },
  ];
  const facts = {
    Spent: <strong>{formatDollars(total("costMicros"))}</strong>,
    [`Of the month's cap, ${formatCap(caps.month)}`]: <Share micros={total("costMicros")} capMicros={caps.month} />,
    "Held for calls still running": total("heldMicros") > 0 && formatDollars(total("heldMicros")),
    "Model calls": total("calls").toLocaleString("en"),
  };
  return (
    <>
      <div className="totals">
        <DefinitionList facts={facts} />
      </div>
      <SpendChart days={days} capMicros={caps.day} />
      <p>
        <a href={`${base}/ledger.csv`}>Download the whole ledger as CSV</a>
      </p>
      <Table
        columns={columns}
        rows={days.filter(({ calls }) => calls > 0).reverse()}
        empty="No model call cost anything in this month."
      />
      <p className="quiet">
        Amounts are US dollars. The caps are {formatCap(caps.day)} a day, {formatCap(caps.month)} a month and{" "}
        {formatCap(caps.visitor)} a visitor each day. Only floorwalker.yaml can change them.
      </p>
    </>
  );
}

function Share({ micros, capMicros }: { micros: number; capMicros: number }): ReactElement {
  if (capMicros === 0) return <span className="quiet">no calls allowed</span>;
  const percent = formatShare(micros, capMicros);
  return micros >= capMicros * WARNING_SHARE ? <Status tone="warn">High, {percent}</Status> : <span>{percent}</span>;
}
