// The digest's wording. The terminal, the mail, Slack and the console each draw these sections their own way.

import type { Outcome } from "../db/state-tables/earnings.ts";
import type { Refund } from "../desk/refunds/records.ts";
import { formatCap, formatDay, formatDollars, formatShare, pluralize } from "../format.ts";
import type { Guard } from "../guards/refusals.ts";
import { addDays, timeOfDay, toMonth, toStoreDay } from "../time.ts";
import type { Digest } from "./digest.ts";
import { type Earnings, formatOutcomeShare, formatRevenue } from "./earnings.ts";
import { andMore, type Flag, type Line, oneLine, quoted, type Section } from "./lines.ts";
import { caseLines, checkLines } from "./needs-you.ts";
import { WINDOW_DAYS } from "./orders.ts";
import { LACK_LABELS } from "./unanswered.ts";

/** For the lists that show only examples. */
const MAX_EXAMPLES = 3;
const NAME_LENGTH = 45;

export const REFUND_FLAGS: Record<Refund["state"], Flag> = {
  approved: { word: "On its way", tone: "warn" },
  paid: { word: "Paid", tone: "good" },
  void: { word: "Not paid", tone: "bad" },
  unknown: { word: "May have been paid", tone: "bad" },
};

const GAP_LABELS: Record<string, string> = {
  no_products: "No product matched",
  not_listed: "The listing does not say",
  not_covered: "No policy covers it",
  unsure: "The closest passage may not answer it",
};

const GUARD_LABELS: Record<Guard, string> = {
  origin: "Requests from other sites",
  size: "Requests that were too large",
  rate: "Requests that came too fast",
  proof: "Wrong order details",
  lockout: "Order lookups after too many tries",
  identity: "Shopper sign-ins with a bad signature",
  verb: "Tools that Claude does not have",
  step_limit: "Turns that ran out of steps",
  cap: "Model calls past a cap",
  prose: "Sentences by Claude",
  case_rate: "Too many cases from one visitor",
  refund: "Refunds",
  sign_in: "Console sign-ins",
};

/** What needs a decision, then spend against the caps, then the rest. `maxLines` is the length of each list. */
export function buildSections(digest: Digest, maxLines: number): Section[] {
  const waiting = [...caseLines(digest, maxLines), ...checkLines(digest, maxLines)];
  const needs: Section = { heading: "Needs you", lines: waiting, whenEmpty: "Nothing." };
  const sections = [
    needs,
    spendSection(digest),
    earningsSection(digest),
    refundSection(digest, maxLines),
    ...askedSections(digest, maxLines),
  ];
  return sections.filter(({ lines, rows, whenEmpty }) => lines.length > 0 || rows || whenEmpty);
}

/** Enough to decide from the inbox whether to open it. */
export function summarizeDigest(digest: Digest): string {
  const { cases } = digest.waiting;
  const others = checkLines(digest, Infinity);
  const needs = [
    cases.count > 0 && `${pluralize(cases.count, "case")} waiting`,
    others.length > 0 && `${pluralize(others.length, "thing")} to check`,
  ].filter(Boolean);
  const { count } = digest.earnings.day.orders;
  const followed = count > 0 ? `, ${pluralize(count, "order")} followed a chat` : "";
  return `${needs.join(", ") || "Nothing needs you"}, ${formatDollars(digest.spend.dayMicros)} spent${followed}`;
}

/** "Tue, Dec 15 so far". */
export function formatPeriod({ date, isToday }: Digest): string {
  return `${formatDay(date)}${isToday ? " so far" : ""}`;
}

function compareToCap(micros: number, capMicros: number): string {
  const cap = formatCap(capMicros);
  return capMicros > 0 ? `of ${cap} (${formatShare(micros, capMicros)})` : `of ${cap}, so no model calls`;
}

function periodLabels({ date, madeAt, timezone }: Digest): { day: string; month: string } {
  const today = toStoreDay(Date.parse(madeAt), timezone);
  const names = { [today]: "Today", [addDays(today, -1)]: "Yesterday" };
  return { day: names[date] ?? "That day", month: toMonth(date) === toMonth(today) ? "This month" : "Its month" };
}

function spendSection(digest: Digest): Section {
  const { spend, capsMicros, model } = digest;
  const { day, month } = periodLabels(digest);
  const row = (label: string, micros: number, capMicros: number | null = null) => ({
    label,
    figure: formatDollars(micros),
    note: capMicros === null ? undefined : compareToCap(micros, capMicros),
  });
  const each =
    spend.perConversationMicros === null ? "" : `, ${formatDollars(spend.perConversationMicros)} a conversation`;
  const sentences = [
    spend.calls > 0 && `${pluralize(spend.calls, "model call")}${each}.`,
    spend.callsAtFullHold > 0 &&
      `${spend.callsAtFullHold} broke off, and a call that does is counted at the most that it could have cost.`,
    spend.heldMicros > 0 && `${formatDollars(spend.heldMicros)} more is held for calls that are still running.`,
    spend.projectedMonthMicros > spend.monthMicros && describeProjection(spend.projectedMonthMicros, capsMicros.month),
  ].filter((sentence) => sentence !== false);
  return {
    heading: model ? `Model spend (${model})` : "Model spend",
    rows: [
      row(day, spend.dayMicros, capsMicros.day),
      row(month, spend.monthMicros, capsMicros.month),
      row("Last 30 days", spend.last30DaysMicros),
    ],
    lines: sentences.map((text) => ({ text })),
  };
}

function describeProjection(micros: number, capMicros: number | null): string {
  const about = `about $${(Math.ceil(micros / 10_000) / 100).toFixed(2)}`;
  return capMicros !== null && micros > capMicros
    ? `At this pace the month would cost ${about}, so its cap will stop Claude before the end.`
    : `At this pace the month will cost ${about}.`;
}

function earningsSection(digest: Digest): Section {
  const { earnings, spend } = digest;
  const { day, last30Days } = earnings;
  const lines = [
    { text: `${periodLabels(digest).day}: ${describeOrders(day, spend.dayMicros)}` },
    {
      text: `Last 30 days: ${describeOrders(last30Days, spend.last30DaysMicros)}`,
      note: `By the cart link or the thank-you page, within ${WINDOW_DAYS} days, less refunds.`,
      link: { label: "Chart", to: "/earnings" },
    },
  ];
  const isIdle = last30Days.conversations + last30Days.orders.count === 0;
  return { heading: "What it earned", lines: isIdle ? [] : lines };
}

function describeOrders(earnings: Earnings, costMicros: number): string {
  const { count } = earnings.orders;
  const orders = count > 0 ? pluralize(count, "order") : "no known order";
  const revenue = earnings.revenue.length > 0 ? `, for ${formatRevenue(earnings)}` : "";
  return `${orders} followed a chat${revenue}. The model cost ${formatDollars(costMicros)}.`;
}

/** Those that went through come last. */
function refundSection({ refunds }: Digest, maxLines: number): Section {
  const listed = refunds.toSorted((a, b) => Number(a.state === "paid") - Number(b.state === "paid")).slice(0, maxLines);
  const lines = listed.map(({ state, amountText, orderNumber, cause }) => ({
    flag: REFUND_FLAGS[state],
    text: `${amountText} for ${oneLine(orderNumber)}`,
    note: cause ?? undefined,
  }));
  return { heading: "Refunds you approved", lines: [...lines, ...andMore(refunds.length - lines.length)] };
}

function askedSections(digest: Digest, maxLines: number): Section[] {
  const { ratings, heldProse, refusals } = digest;
  const rows = refusals.map(({ guard, count }) => ({ label: GUARD_LABELS[guard], figure: count.toLocaleString("en") }));
  return [
    { heading: "Conversations", lines: conversationLines(digest, maxLines), whenEmpty: "None." },
    { heading: "Unanswered questions", lines: unansweredLines(digest, maxLines) },
    {
      heading: `Rated down (${ratings.down} of ${pluralize(ratings.up + ratings.down, "rating")})`,
      lines: ratings.latestDown.slice(0, MAX_EXAMPLES).map(({ question, conversationId }) => ({
        text: quoted(question),
        link: conversationLink(conversationId),
      })),
    },
    {
      heading: `Not shown to shoppers (${pluralize(heldProse.count, "sentence")} by Claude)`,
      lines: heldLines(digest),
    },
    { heading: "Refused by the guards", rows: rows.length > 0 ? rows : undefined, lines: [], whenEmpty: "Nothing." },
  ];
}

function conversationLines({ earnings, latest, timezone, date }: Digest, maxLines: number): Line[] {
  const { conversations, turns, ratings, clicks } = earnings.day;
  if (conversations === 0) return [];
  const share = (outcome: Outcome): string => formatOutcomeShare(earnings.day, outcome);
  const counts = {
    text: `${pluralize(conversations, "conversation")}: ${share("answered")} answered, ${share("handed")} handed to a person, ${share("unanswered")} unresolved.`,
    note:
      `${pluralize(turns.all, "message")}: ${turns.claude} answered by Claude, ${turns.direct} directly. ` +
      `Rated ${ratings.up} up, ${ratings.down} down. Clicks: ${clicks.product} product, ${clicks.cart} cart.`,
    link: { label: "All", to: `/conversations?day=${date}` },
  };
  const topics = earnings.topics.map(({ topic, conversations }) => `${oneLine(topic, NAME_LENGTH)} (${conversations})`);
  const wanted = earnings.wanted.map(({ label, lack }) => {
    const name = oneLine(label, NAME_LENGTH);
    return lack === "no_product" ? quoted(name) : `${name} (${LACK_LABELS[lack].toLowerCase()})`;
  });
  const list = (name: string, items: string[]): Line[] =>
    items.length > 0 ? [{ text: `${name}: ${items.slice(0, MAX_EXAMPLES).join(" · ")}` }] : [];
  const summary = [counts, ...list("Topics", topics), ...list("Wanted, and not in the store", wanted)];
  // The latest conversations fill what room is left.
  const lines = latest.slice(0, maxLines - summary.length).map(({ at, question, turns, conversationId }) => ({
    text: `${timeOfDay(Date.parse(at), timezone)}  ${quoted(question)}${turns > 1 ? ` and ${turns - 1} more` : ""}`,
    link: conversationLink(conversationId),
  }));
  return [...summary, ...lines];
}

function unansweredLines({ unanswered }: Digest, maxLines: number): Line[] {
  const lines = unanswered.slice(0, maxLines).map(({ question, code, times, turnId, alike }) => ({
    text: `${quoted(question)}${times > 1 ? `, ${times} times` : ""}`,
    note: `${GAP_LABELS[code] ?? "No answer"}.${alike.length > 0 ? ` Also ${alike.slice(0, 2).map(quoted).join(", ")}` : ""}`,
    link: { label: "Answer", to: `/answers/new?turn=${encodeURIComponent(turnId)}` },
  }));
  return [...lines, ...andMore(unanswered.length - lines.length, { label: "All questions", to: "/answers" })];
}

/** A few of them, by which to judge level 3. A model tends to say a thing again in the same words. */
function heldLines({ heldProse, date }: Digest): Line[] {
  const texts = new Set(heldProse.latest.map(({ text }) => quoted(text)));
  const link = { label: "Read", to: `/conversations?day=${date}&show=held` };
  return [...texts].slice(0, MAX_EXAMPLES).map((text) => ({ text, link }));
}

function conversationLink(id: string): Line["link"] {
  return { label: "Read", to: `/conversations/${encodeURIComponent(id)}` };
}
