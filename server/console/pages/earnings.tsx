// What the assistant is worth: what came of its conversations, and the orders that followed them, beside its cost.

import { Hono } from "hono";
import type { ReactElement } from "react";
import { shorten } from "../../../tools/text/cut.ts";
import type { Outcome } from "../../db/state-tables/earnings.ts";
import type { Earnings, EarningsPeriod, Topic } from "../../digest/earnings.ts";
import { formatOutcomeShare, formatRevenue, readEarnings, readTopics, updateEarnings } from "../../digest/earnings.ts";
import { type MatchedOrder, readLatestOrders } from "../../digest/orders.ts";
import { LACK_LABELS, readUnanswered, readWanted, type Wanted } from "../../digest/unanswered.ts";
import { formatAmountE4, formatDay, formatDollars, pluralize } from "../../format.ts";
import { type DaySpend, readDailySpend, totalMicros } from "../../meter/spend.ts";
import { addDays, storeToday } from "../../time.ts";
import { BarChart } from "../ui/chart.tsx";
import { DefinitionList, Link, Section } from "../ui/components.tsx";
import type { ConsoleEnv } from "../ui/context.ts";
import { showPage } from "../ui/layout.tsx";
import { type Column, Filters, Table } from "../ui/lists.tsx";
import { catchUp } from "./catch-up.tsx";
import { Method } from "./earnings-method.tsx";

const PERIODS = [7, 30, 90];
const DEFAULT_PERIOD = 30;
const LIST_LENGTH = 8;
const LABEL_LENGTH = 90;

const EVIDENCE_LABELS = { cart_link: "Cart link", thank_you_page: "Thank-you page" };
const OUTCOME_LABELS = { answered: "Answered", handed: "Handed to a person", unanswered: "Unresolved" };
const OUTCOMES = ["answered", "handed", "unanswered"] as const;

const TOPIC_COLUMNS: Column<Topic>[] = [
  { heading: "Topic", cell: ({ topic }) => <bdi>{shorten(topic, LABEL_LENGTH)}</bdi> },
  { heading: "Conversations", kind: "figure", cell: ({ conversations }) => conversations.toLocaleString("en") },
];

const WANTED_COLUMNS: Column<Wanted>[] = [
  {
    heading: "Asked for",
    cell: ({ label }) => <bdi>{shorten(label, LABEL_LENGTH)}</bdi>,
    note: ({ lack }) => LACK_LABELS[lack],
  },
  { heading: "Times", kind: "figure", cell: ({ times }) => times.toLocaleString("en") },
];

/** So that the figures can be checked against the store's own admin. */
const ORDER_COLUMNS: Column<MatchedOrder>[] = [
  {
    heading: "Order",
    cell: ({ number }) => <bdi>{number}</bdi>,
    note: ({ day, evidence, conversation_id }) => (
      <span className="marks">
        <span>{`${formatDay(day)} · ${EVIDENCE_LABELS[evidence]}`}</span>
        {conversation_id && <Link to={`/conversations/${conversation_id}`}>Its chat</Link>}
      </span>
    ),
  },
  {
    heading: "Revenue",
    kind: "figure",
    cell: ({ net_e4, currency }) => (net_e4 === null ? "not listed" : formatAmountE4(net_e4, currency)),
  },
];

const DAY_COLUMNS: Column<Earnings & { day: string; costMicros: number }>[] = [
  {
    heading: "Day",
    cell: ({ day }) => <Link to={`/conversations?day=${day}`}>{formatDay(day)}</Link>,
    note: describeOutcomes,
  },
  {
    heading: "Revenue",
    kind: "figure",
    cell: ({ revenue }) =>
      revenue.map(({ amountE4, currency }) => <div key={currency}>{formatAmountE4(amountE4, currency)}</div>),
    note: ({ orders }) => (orders.count > 0 ? pluralize(orders.count, "order") : "no order"),
  },
  { heading: "Model", kind: "figure", cell: ({ costMicros }) => formatDollars(costMicros) },
];

export const earningsRoutes = new Hono<ConsoleEnv>().get("/earnings", async (c) => {
  const { services } = c.var;
  const { db } = services.state;
  const count = PERIODS.find((days) => String(days) === c.req.query("days")) ?? DEFAULT_PERIOD;
  const last = storeToday(services);
  const first = addDays(last, 1 - count);
  const delayNote = await catchUp((budgetMs) => updateEarnings(services, last, count, budgetMs));
  const earnings = await readEarnings(db, last, count);
  const spend = await readDailySpend(db, last, count, services.now());
  const topics = await readTopics(db, first, last, LIST_LENGTH);
  const wanted = await readWanted(db, first, last, await readUnanswered(services, first, last), LIST_LENGTH);
  const orders = await readLatestOrders(services, first, LIST_LENGTH);
  const periods = Object.fromEntries(PERIODS.map((days) => [`${days} days`, `?days=${days}`]));
  const page = (
    <>
      <Filters links={periods} current={`?days=${count}`} label="Period" />
      {delayNote}
      <OrderFigures {...earnings} costMicros={totalMicros(spend)} />
      <ConversationFigures {...earnings} />
      <Section title="Topics">
        <Table columns={TOPIC_COLUMNS} rows={topics} empty="No shopper asked about anything in these days." />
      </Section>
      <Section title="Wanted, and not in the store">
        <Table columns={WANTED_COLUMNS} rows={wanted} empty="No shopper asked for something that you lack." />
      </Section>
      {orders.length > 0 && (
        <Section title="The latest orders">
          <Table columns={ORDER_COLUMNS} rows={orders} />
        </Section>
      )}
      <DayTable days={earnings.days} spend={spend} />
      <Method />
    </>
  );
  return showPage(c, "What it earns", page);
});

function OrderFigures({ total, days, costMicros }: EarningsPeriod & { costMicros: number }): ReactElement {
  const { count, byCartLink, byThankYouPage, withoutTotal, leftOut } = total.orders;
  const currency = total.revenue[0]?.currency ?? "";
  const facts = {
    "Orders that followed a chat": <strong>{count.toLocaleString("en")}</strong>,
    "Their revenue, less refunds": total.revenue.length > 0 && (
      <strong>{formatRevenue(total).replaceAll(" and ", "\n")}</strong>
    ),
    "The model's cost, in US dollars": <strong>{formatDollars(costMicros)}</strong>,
  };
  const notes = [
    count > 0 && `${byCartLink} by the cart link's mark, and ${byThankYouPage} by the thank-you page.`,
    count === 0 && "An order is counted only on evidence, so there may have been more.",
    withoutTotal > 0 && `The records have no total for ${withoutTotal}.`,
    leftOut > 0 && `Left out as unpaid, cancelled or refunded: ${leftOut}.`,
  ];
  const bars = days.map(({ day, revenue }) => ({
    day,
    values: [revenue.find((one) => one.currency === currency)?.amountE4 ?? 0],
  }));
  return (
    <section>
      <DefinitionList facts={facts} isTotals />
      <p className="quiet">
        {notes.filter(Boolean).join(" ")} <a href="#method">How this is counted</a>
      </p>
      <BarChart
        name={total.revenue.length > 1 ? `Revenue in ${currency} by day` : "Revenue by day"}
        bars={bars}
        format={(amountE4) => formatAmountE4(amountE4, currency)}
      />
    </section>
  );
}

function ConversationFigures({ total, days }: EarningsPeriod): ReactElement {
  const { conversations, outcomes, ratings, clicks } = total;
  const describe = (name: Outcome): string =>
    `${outcomes[name].toLocaleString("en")} (${formatOutcomeShare(total, name)})`;
  const facts = {
    ...Object.fromEntries(OUTCOMES.map((name) => [OUTCOME_LABELS[name], describe(name)])),
    Ratings: `${ratings.up.toLocaleString("en")} up, ${ratings.down.toLocaleString("en")} down`,
    "Clicks to a product": clicks.product.toLocaleString("en"),
    "Clicks to the cart": clicks.cart.toLocaleString("en"),
  };
  return (
    <Section title={pluralize(conversations, "conversation")}>
      {conversations > 0 ? (
        <DefinitionList facts={facts} isTotals />
      ) : (
        <p className="quiet">No shopper wrote in these days.</p>
      )}
      <BarChart
        name="Conversations by day"
        bars={days.map((one) => ({ day: one.day, values: OUTCOMES.map((name) => one.outcomes[name]) }))}
        series={Object.values(OUTCOME_LABELS)}
        format={(count) => count.toLocaleString("en")}
      />
    </Section>
  );
}

/** The figures of both charts. */
function DayTable({ days, spend }: { days: EarningsPeriod["days"]; spend: DaySpend[] }): ReactElement | undefined {
  const rows = days
    .map((one, index) => ({ ...one, costMicros: spend[index]?.costMicros ?? 0 }))
    .filter(({ conversations, orders, costMicros }) => conversations + orders.count + costMicros > 0);
  if (rows.length === 0) return undefined;
  return (
    <details>
      <summary>Each day's figures</summary>
      <Table columns={DAY_COLUMNS} rows={rows.reverse()} />
    </details>
  );
}

function describeOutcomes({ outcomes }: Earnings): string {
  const named = OUTCOMES.filter((name) => outcomes[name] > 0);
  return named.map((name) => `${outcomes[name]} ${OUTCOME_LABELS[name].toLowerCase()}`).join(", ");
}
