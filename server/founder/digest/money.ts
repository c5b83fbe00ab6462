import type { Refund } from "../../desk/refunds/read.ts";
import { addDays, dayOf, monthOf } from "../../shop/calendar.ts";
import { pluralize } from "../../wording.ts";
import type { Digest } from "../digest.ts";
import { formatCap, formatDollars, formatShare } from "../dollars.ts";
import { andMore, type Flag, oneLine, type Section } from "./lines.ts";

export const REFUND_FLAGS: Record<Refund["state"], Flag> = {
  approved: { word: "On its way", tone: "warn" },
  paid: { word: "Paid", tone: "good" },
  void: { word: "Not paid", tone: "bad" },
  unknown: { word: "May have been paid", tone: "bad" },
};

function compareToCap(micros: number, capMicros: number): string {
  const cap = formatCap(capMicros);
  return capMicros > 0 ? `of ${cap} (${formatShare(micros, capMicros)})` : `of ${cap}, so no model calls`;
}

function periodLabels({ date, madeAt, timezone }: Digest): { day: string; month: string } {
  const today = dayOf(Date.parse(madeAt), timezone);
  const names = { [today]: "Today", [addDays(today, -1)]: "Yesterday" };
  return { day: names[date] ?? "That day", month: monthOf(date) === monthOf(today) ? "This month" : "Its month" };
}

export function spendSection(digest: Digest): Section {
  const { spend, capsMicros, model } = digest;
  const { day, month } = periodLabels(digest);
  const row = (label: string, micros: number, capMicros?: number) => ({
    label,
    figure: formatDollars(micros),
    note: capMicros === undefined ? undefined : compareToCap(micros, capMicros),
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
    heading: `Model spend (${model})`,
    rows: [
      row(day, spend.dayMicros, capsMicros.day),
      row(month, spend.monthMicros, capsMicros.month),
      row("Last 30 days", spend.last30DaysMicros),
    ],
    lines: sentences.map((text) => ({ text })),
  };
}

function describeProjection(micros: number, capMicros: number): string {
  const about = `about $${(Math.ceil(micros / 10_000) / 100).toFixed(2)}`;
  return micros > capMicros
    ? `At this pace the month would cost ${about}, so its cap will stop Claude before the end.`
    : `At this pace the month will cost ${about}.`;
}

/** Those that went through come last. */
export function refundSection({ refunds }: Digest, most: number): Section {
  const listed = refunds.toSorted((a, b) => Number(a.state === "paid") - Number(b.state === "paid")).slice(0, most);
  const lines = listed.map(({ state, amountText, orderNumber, cause }) => ({
    flag: REFUND_FLAGS[state],
    text: `${amountText} for ${oneLine(orderNumber)}`,
    note: cause ?? undefined,
  }));
  return { heading: "Refunds you approved", lines: [...lines, ...andMore(refunds.length - lines.length)] };
}
