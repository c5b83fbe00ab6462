// What the assistant is worth: what came of its conversations, and the orders that followed them, beside its cost.

import { Hono } from "hono";
import type { ReactElement } from "react";
import { readOrder } from "../../../tools/orders/queries.ts";
import { shorten } from "../../../tools/text/cut.ts";
import type { Earnings, EarningsPeriod, Topic } from "../../digest/earnings.ts";
import { formatOutcomeShare, formatRevenue, readEarnings, readTopics, updateEarnings } from "../../digest/earnings.ts";
import { WINDOW_DAYS } from "../../digest/orders.ts";
import { LACK_LABELS, readUnanswered, readWanted, type Wanted } from "../../digest/unanswered.ts";
import { formatAmountE4, formatDay, formatDollars, pluralize } from "../../format.ts";
import { type DaySpend, readDailySpend, totalMicros } from "../../meter/spend.ts";
import type { Services } from "../../setup/services.ts";
import { addDays, dayOf } from "../../time.ts";
import { BarChart } from "../ui/chart.tsx";
import { type Column, DefinitionList, Filters, Table } from "../ui/components.tsx";
import { type ConsoleEnv, useViewer } from "../ui/context.ts";
import { showPage } from "../ui/layout.tsx";
import { catchUp } from "./catch-up.tsx";

const PERIODS = [7, 30, 90];
const DEFAULT_PERIOD = 30;
const LIST_LENGTH = 8;
const LABEL_LENGTH = 90;

const EVIDENCE_LABELS = { cart_link: "Cart link", thank_you_page: "Thank-you page" };
const OUTCOME_LABELS = { answered: "Answered", handed: "Handed to a person", unanswered: "Unresolved" };
const THANK_YOU_SNIPPET = `<script>
window.Floorwalker ??= (...call) => (window.Floorwalker.q ??= []).push(call);
Floorwalker("order", "THE ORDER'S NUMBER");
</script>`;
const OUTCOMES = ["answered", "handed", "unanswered"] as const;

const TOPIC_COLUMNS: Column<Topic>[] = [
  { heading: "Topic", cell: ({ topic }) => <bdi>{shorten(topic, LABEL_LENGTH)}</bdi> },
  { heading: "Conversations", kind: "figure", cell: ({ conversations }) => conversations.toLocaleString("en") },
];

const WANTED_COLUMNS: Column<Wanted>[] = [
  {
    heading: "Asked for",
    cell: ({ label, lack }) => (
      <>
        <bdi>{shorten(label, LABEL_LENGTH)}</bdi>
        <small>{LACK_LABELS[lack]}</small>
      </>
    ),
  },
  { heading: "Times", kind: "figure", cell: ({ times }) => times.toLocaleString("en") },
];

export const earningsRoutes = new Hono<ConsoleEnv>().get("/earnings", async (c) => {
  const { services } = c.var;
  const { db } = services.state;
  const count = PERIODS.find((days) => String(days) === c.req.query("days")) ?? DEFAULT_PERIOD;
  const last = dayOf(services.now(), services.config().store.timezone);
  const first = addDays(last, 1 - count);
  const delayNote = await catchUp((budgetMs) => updateEarnings(services, last, count, budgetMs));
  const earnings = await readEarnings(db, last, count);
  const spend = await readDailySpend(db, last, count, services.now());
  const topics = await readTopics(db, first, last, LIST_LENGTH);
  const wanted = await readWanted(db, first, last, await readUnanswered(services, first, last), LIST_LENGTH);
  const periods = Object.fromEntries(PERIODS.map((days) => [`${days} days`, `?days=${days}`]));
  return showPage(
    c,
    "What it earns",
    <>
      <Filters links={periods} current={`?days=${count}`} label="Period" />
      {delayNote}
      <OrderFigures {...earnings} costMicros={totalMicros(spend)} />
      <ConversationFigures {...earnings} />
      <section>
        <h2>Topics</h2>
        <Table columns={TOPIC_COLUMNS} rows={topics} empty="No shopper asked about anything in these days." />
      </section>
      <section>
        <h2>Wanted, and not in the store</h2>
        <Table columns={WANTED_COLUMNS} rows={wanted} empty="No shopper asked for something that you lack." />
      </section>
      <LatestOrders orders={await readLatestOrders(services, first)} />
      <DayTable days={earnings.days} spend={spend} />
      <Method />
    </>,
  );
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
    <section className="totals">
      <DefinitionList facts={facts} />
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
  const facts = {
    ...Object.fromEntries(
      OUTCOMES.map((name) => [
        OUTCOME_LABELS[name],
        `${outcomes[name].toLocaleString("en")} (${formatOutcomeShare(total, name)})`,
      ]),
    ),
    Ratings: `${ratings.up.toLocaleString("en")} up, ${ratings.down.toLocaleString("en")} down`,
    "Clicks to a product": clicks.product.toLocaleString("en"),
    "Clicks to the cart": clicks.cart.toLocaleString("en"),
  };
  return (
    <section className="totals">
      <h2>{pluralize(conversations, "conversation")}</h2>
      {conversations > 0 ? <DefinitionList facts={facts} /> : <p className="quiet">No shopper wrote in these days.</p>}
      <BarChart
        name="Conversations by day"
        bars={days.map((one) => ({ day: one.day, values: OUTCOMES.map((name) => one.outcomes[name]) }))}
        series={Object.values(OUTCOME_LABELS)}
        format={(count) => count.toLocaleString("en")}
      />
    </section>
  );
}

type LatestOrder = Awaited<ReturnType<typeof readLatestOrders>>[number];

async function readLatestOrders({ state, store }: Services, first: string) {
  const claims = await state.db
    .selectFrom("order_claims")
    .selectAll()
    .where("day", ">=", first)
    .where("is_counted", "=", 1)
    .where("order_id", "is not", null)
    .orderBy("day", "desc")
    .orderBy("chatted_at", "desc")
    .limit(LIST_LENGTH)
    .$narrowType<{ order_id: string; day: string; currency: string; evidence: keyof typeof EVIDENCE_LABELS }>()
    .execute();
  return claims.map((claim) => ({ ...claim, number: readOrder(store, claim.order_id)?.number ?? claim.order_id }));
}

/** So that the figures can be checked against the store's own admin. */
function LatestOrders({ orders }: { orders: LatestOrder[] }): ReactElement | undefined {
  const { base } = useViewer();
  if (orders.length === 0) return undefined;
  const columns: Column<LatestOrder>[] = [
    {
      heading: "Order",
      cell: ({ number, day, evidence, conversation_id }) => (
        <>
          <bdi>{number}</bdi>
          <small className="marks">
            <span>{`${formatDay(day)} · ${EVIDENCE_LABELS[evidence]}`}</span>
            {conversation_id && <a href={`${base}/conversations/${conversation_id}`}>Its chat</a>}
          </small>
        </>
      ),
    },
    {
      heading: "Revenue",
      kind: "figure",
      cell: ({ net_e4, currency }) => (net_e4 === null ? "not listed" : formatAmountE4(net_e4, currency)),
    },
  ];
  return (
    <section>
      <h2>The latest orders</h2>
      <Table columns={columns} rows={orders} />
    </section>
  );
}

/** The figures of both charts. */
function DayTable({ days, spend }: { days: EarningsPeriod["days"]; spend: DaySpend[] }): ReactElement | undefined {
  const { base } = useViewer();
  const rows = days
    .map((one, index) => ({ ...one, costMicros: spend[index]?.costMicros ?? 0 }))
    .filter(({ conversations, orders, costMicros }) => conversations + orders.count + costMicros > 0);
  if (rows.length === 0) return undefined;
  const columns: Column<(typeof rows)[number]>[] = [
    {
      heading: "Day",
      cell: (row) => (
        <>
          <a href={`${base}/conversations?day=${row.day}`}>{formatDay(row.day)}</a>
          <small>{describeOutcomes(row)}</small>
        </>
      ),
    },
    {
      heading: "Revenue",
      kind: "figure",
      cell: ({ revenue, orders }) => (
        <>
          {revenue.map(({ amountE4, currency }) => (
            <div key={currency}>{formatAmountE4(amountE4, currency)}</div>
          ))}
          <small>{orders.count > 0 ? pluralize(orders.count, "order") : "no order"}</small>
        </>
      ),
    },
    { heading: "Model", kind: "figure", cell: ({ costMicros }) => formatDollars(costMicros) },
  ];
  return (
    <details>
      <summary>Each day's figures</summary>
      <Table columns={columns} rows={rows.reverse()} />
    </details>
  );
}

function describeOutcomes({ outcomes }: Earnings): string {
  const named = OUTCOMES.filter((name) => outcomes[name] > 0);
  return named.map((name) => `${outcomes[name]} ${OUTCOME_LABELS[name].toLowerCase()}`).join(", ");
}

function Method(): ReactElement {
  return (
    <section id="method">
      <h2>How this is counted</h2>
      <p>
        An order <em>followed</em> a chat if it is in your records, was placed within {WINDOW_DAYS} days after the
        conversation began, and has one of these as evidence. Its shopper might have bought anyway.
      </p>
      <ul>
        <li>
          <strong>The cart link's mark.</strong> On Shopify, the panel's “Add to cart” puts a mark on that line, and the
          Shopify connector reads it from the order. Shopify's CSV export does not have it.
        </li>
        <li>
          <strong>The thank-you page.</strong> On any other store, put this on that page, beside the script tag. Only a
          tab that has chatted sends anything.
        </li>
      </ul>
      <pre>
        <code>{THANK_YOU_SNIPPET}</code>
      </pre>
      <p>
        A paid order counts once, on the day that it was placed, and a conversation has at most one. Revenue is its
        total, with tax and shipping, less refunds. No cookie is set.
      </p>
      <p>
        A conversation counts on each day that its shopper wrote. It was handed to a person if they wrote to you, even
        after an unanswered question. Otherwise it is unresolved if the records lacked an answer to any message, or it
        ended at a form or an offer of a person. “Answered” does not say that the answer was right. The questions that
        you try on Setup are not counted.
      </p>
    </section>
  );
}
