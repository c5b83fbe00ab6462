// Model spend, a month to a page, since that is what the cap and Anthropic's bill go by.

import { Hono } from "hono";
import type { ReactElement } from "react";
import { WARNING_SHARE } from "../../digest/alerts.ts";
import { readCaps } from "../../digest/caps.ts";
import { formatCap, formatDay, formatDollars, formatMonth, formatShare } from "../../format.ts";
import type { CapsMicros } from "../../meter/ledger.ts";
import { type DaySpend, readDailySpend } from "../../meter/spend.ts";
import { addDays, daysInMonth, storeToday, toMonth } from "../../time.ts";
import { BarChart } from "../ui/chart.tsx";
import { DefinitionList, Link, Status } from "../ui/components.tsx";
import type { ConsoleContext, ConsoleEnv } from "../ui/context.ts";
import { showPage } from "../ui/layout.tsx";
import { type Column, Pager, Table } from "../ui/lists.tsx";
import { sendLedger } from "./ledger-csv.ts";

const MONTH = /^2\d{3}-(?:0[1-9]|1[0-2])$/;

export const spendRoutes = new Hono<ConsoleEnv>().get("/spend", showMonth).get("/ledger.csv", sendLedger);

async function showMonth(c: ConsoleContext): Promise<Response> {
  const { services } = c.var;
  const { db } = services.state;
  const thisMonth = toMonth(storeToday(services));
  const month = MONTH.exec(c.req.query("month") ?? "")?.[0] ?? thisMonth;
  const length = daysInMonth(month);
  const last = `${month}-${length}`;
  const days = await readDailySpend(db, last, length, services.now());
  const { spentBefore } = await db
    .selectFrom("ledger")
    .select(({ fn }) => fn.max<string | null>("day").as("spentBefore"))
    .where("day", "<", `${month}-01`)
    .executeTakeFirstOrThrow();
  const newer = toMonth(addDays(last, 1));
  const older = spentBefore ? toMonth(spentBefore) : undefined;
  const page = (
    <>
      <Statement days={days} capsByDay={await readCaps(services, `${month}-01`, last)} />
      <Pager
        newer={month < thisMonth ? `?month=${newer}` : undefined}
        older={older && `?month=${older}`}
        labels={[formatMonth(newer), older ? formatMonth(older) : ""]}
      />
    </>
  );
  return showPage(c, `Spend in ${formatMonth(month)}`, page);
}

/** Each day is judged by its own cap, and the month by the last that is known of it. */
function Statement({ days, capsByDay }: { days: DaySpend[]; capsByDay: Map<string, CapsMicros> }): ReactElement {
  const [capsDay, caps] = [...capsByDay].at(-1) ?? [];
  const total = (field: "costMicros" | "calls" | "heldMicros"): number =>
    days.reduce((sum, day) => sum + day[field], 0);
  const columns: Column<DaySpend>[] = [
    { heading: "Day", cell: ({ day }) => <Link to={`/conversations?day=${day}`}>{formatDay(day)}</Link> },
    { heading: "Calls", kind: "figure", cell: ({ calls }) => calls.toLocaleString("en") },
    {
      heading: "Of cap",
      kind: "figure",
      cell: ({ day, costMicros }) => <Share micros={costMicros} capMicros={capsByDay.get(day)?.day} />,
    },
    { heading: "Cost", kind: "figure", cell: ({ costMicros }) => formatDollars(costMicros) },
  ];
  const facts = {
    Spent: <strong>{formatDollars(total("costMicros"))}</strong>,
    ...(caps && {
      [`Of the month's cap, ${formatCap(caps.month)}`]: <Share micros={total("costMicros")} capMicros={caps.month} />,
    }),
    "Held for calls still running": total("heldMicros") > 0 && formatDollars(total("heldMicros")),
    "Model calls": total("calls").toLocaleString("en"),
  };
  return (
    <>
      <DefinitionList facts={facts} isTotals />
      <SpendChart days={days} capMicros={caps?.day} />
      <p>
        <Link to="/ledger.csv">Download the whole ledger as CSV</Link>
      </p>
      <Table
        columns={columns}
        rows={days.filter(({ calls }) => calls > 0).reverse()}
        empty="No model call cost anything in this month."
      />
      <p className="quiet">
        Amounts are US dollars.
        {caps &&
          capsDay &&
          ` The caps on ${formatDay(capsDay)}: ${formatCap(caps.day)} a day, ${formatCap(caps.month)} a month and ` +
            `${formatCap(caps.visitor)} a visitor each day.`}
      </p>
    </>
  );
}

function Share({ micros, capMicros }: { micros: number; capMicros?: number }): ReactElement | undefined {
  if (capMicros === undefined) return undefined;
  if (capMicros === 0) return <span className="quiet">no calls allowed</span>;
  const percent = formatShare(micros, capMicros);
  return micros >= capMicros * WARNING_SHARE ? <Status tone="warn">High, {percent}</Status> : <span>{percent}</span>;
}

/** `capMicros` is that of the last day. */
export function SpendChart({ days, capMicros }: { days: DaySpend[]; capMicros?: number | null }): ReactElement {
  const bars = days.map(({ day, costMicros }) => ({ day, values: [costMicros] }));
  const limit = capMicros ? { value: capMicros, label: `${formatCap(capMicros)}, the latest day's cap` } : undefined;
  return <BarChart name="Spend by day" bars={bars} format={formatDollars} limit={limit} />;
}
