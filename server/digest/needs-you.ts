// What waits for the founder, most pressing first.

import { basename } from "node:path";
import type { Fallback } from "../ask/claude/plan.ts";
import { scan } from "../conversations/masking.ts";
import type { CaseSummary } from "../desk/cases/records.ts";
import type { Refund } from "../desk/refunds/records.ts";
import { describeStoppedRefund } from "../desk/refunds/send.ts";
import { formatDuration, pluralize } from "../format.ts";
import { describeUnmatched, type SourceStatus } from "../sources/status.ts";
import type { Digest, Waiting } from "./digest.ts";
import { andMore, type Line, oneLine, quoted } from "./lines.ts";

const CAUSE_LENGTH = 200;

/** The fallbacks that the founder can do something about. */
const FALLBACK_WARNINGS: Partial<Record<Fallback, [word: string, text: string]>> = {
  bad_key: ["Key", "The API key was not accepted. Check ANTHROPIC_API_KEY."],
  no_credit: ["Credit", "The Anthropic account is out of credit."],
  spend_limit: ["Limit", "The Anthropic account reached its own spend limit."],
  bad_request: ["Model", "The API refused our request. Check the model's name; the server's log has the cause."],
  month_cap: ["Cap", "The month's cap was reached (caps.month)."],
  day_cap: ["Cap", "The day's cap was reached (caps.day)."],
  visitor_cap: ["Cap", "A visitor reached their own cap (caps.visitor)."],
  rate_limited: ["Model", "Anthropic limited our rate."],
  api_down: ["Model", "The API failed or did not answer in time."],
  ledger_down: ["Ledger", "The ledger could not be written, so the model was not called."],
};

const PAUSED: Line = {
  flag: { word: "Paused", tone: "warn" },
  text: "No model is called until you switch it back on.",
  link: { label: "Verbs", to: "/verbs" },
};

export function caseLines({ waiting: { cases }, madeAt }: Digest, maxLines: number): Line[] {
  const lines = cases.first.slice(0, maxLines).map((one) => caseLine(one, Date.parse(madeAt)));
  return [...lines, ...andMore(cases.count - lines.length, { label: "All cases", to: "/cases" })];
}

/** All else that needs the founder. */
export function checkLines({ waiting, fallbacks, madeAt }: Digest, maxLines: number): Line[] {
  return [
    ...waiting.unknownRefunds.map(unknownLine),
    ...waiting.unpaidRefunds.map(unpaidLine),
    ...undeliveredLines(waiting.undelivered),
    ...waiting.sources.slice(0, maxLines).map((source) => sourceLine(source, Date.parse(madeAt))),
    ...andMore(waiting.sources.length - maxLines, { label: "All sources", to: "/knowledge" }),
    ...fallbacks.flatMap(fallbackLines),
    ...(waiting.isPaused ? [PAUSED] : []),
    ...stalledLines(waiting.stalledOrders, maxLines),
  ];
}

function caseLine({ reference, isUrgent, message, orderNumbers, updatedAt }: CaseSummary, now: number): Line {
  return {
    flag: isUrgent ? { word: "Urgent", tone: "bad" } : { word: "Case", tone: "warn" },
    // The digest also goes to a chat channel, which `forget` cannot reach.
    text: quoted(scan(message).masked),
    note: [reference, ...orderNumbers, `waiting ${formatDuration(now - updatedAt)}`].join(" · "),
    link: { label: "Reply", to: `/cases/${reference}` },
  };
}

function unknownLine(refund: Refund): Line {
  const link = { label: "Settle it", to: "/outbox" };
  return { flag: { word: "Refund", tone: "bad" }, text: `${describeStoppedRefund(refund)}.`, link };
}

function unpaidLine(refund: Refund): Line {
  return {
    flag: { word: "Refund", tone: "bad" },
    text: `${describeStoppedRefund(refund)}.`,
    note: refund.cause ?? undefined,
    link: { label: "Its case", to: `/cases/${refund.reference}` },
  };
}

function undeliveredLines({ count, first: [oldest] }: Waiting["undelivered"]): Line[] {
  if (!oldest) return [];
  // A refund that got no clear answer may have been paid, and one that was called unsent would be paid again by hand.
  const [word, outcome] = oldest.channel === "refund" ? ["Refund", "been confirmed"] : ["Unsent", "gone out"];
  const text = `${oldest.label}${count > 1 ? ` and ${count - 1} more have` : " has"} not ${outcome}.`;
  const link = { label: "Outbox", to: "/outbox" };
  return [{ flag: { word, tone: "bad" }, text, note: oneLine(oldest.cause, CAUSE_LENGTH), link }];
}

function sourceLine({ name, loadedAt, error, waiting: [held], unmatchedRows }: SourceStatus, now: number): Line {
  const shortName = oneLine(name.startsWith("/") ? basename(name) : name);
  const link = { label: "Sources", to: "/knowledge" };
  const flag = { word: "Waiting", tone: "warn" } as const;
  if (!error && held)
    return { flag, text: `A file of ${shortName} waits for you.`, note: oneLine(held, CAUSE_LENGTH), link };
  if (!error && unmatchedRows > 0) return { flag, text: `${shortName}: ${describeUnmatched(unmatchedRows)}`, link };
  const age = loadedAt ? `is ${formatDuration(now - Date.parse(loadedAt))} old` : "has never been read";
  return {
    flag: error ? { word: "Failing", tone: "bad" } : { word: "Stale", tone: "warn" },
    text: `${shortName} ${age}.`,
    note: error ? oneLine(error, CAUSE_LENGTH) : undefined,
    link,
  };
}

function fallbackLines({ reason, turns }: Digest["fallbacks"][number]): Line[] {
  const warning = FALLBACK_WARNINGS[reason];
  if (!warning) return [];
  const [word, text] = warning;
  return [{ flag: { word, tone: "warn" }, text: `${text} ${pluralize(turns, "answer")} went without Claude.` }];
}

function stalledLines({ count, first }: Waiting["stalledOrders"], maxLines: number): Line[] {
  const [longest] = first;
  if (!longest) return [];
  const listed = first.slice(0, maxLines).map(({ number, days }) => `${oneLine(number)} (${pluralize(days, "day")})`);
  return [
    {
      flag: { word: "Stalled", tone: "warn" },
      text: `${pluralize(count, "paid order")} ${count === 1 ? "has" : "have"} stopped moving.`,
      note: listed.join(", ") + (count > listed.length ? ", …" : ""),
      link: longest.adminUrl ? { label: `Open ${oneLine(longest.number)}`, to: longest.adminUrl } : undefined,
    },
  ];
}
