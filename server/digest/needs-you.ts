// What waits for the founder, most pressing first.

import { basename } from "node:path";
import { scan } from "../conversations/masking.ts";
import type { CaseSummary } from "../desk/cases/records.ts";
import type { Refund } from "../desk/refunds/records.ts";
import { describeStoppedRefund } from "../desk/refunds/send.ts";
import { formatDuration, pluralize } from "../format.ts";
import { isUnavailable, REASONS } from "../meter/reasons.ts";
import { describeUnmatched, type SourceStatus } from "../sources/status.ts";
import type { Digest, SetupGap, Waiting } from "./digest.ts";
import { andMore, CLAUDE_SETTINGS, type Line, oneLine, quoted } from "./lines.ts";

const CAUSE_LENGTH = 200;

const OUTBOX = { label: "Outbox", to: "/outbox" };
const REFUND = { word: "Refund", tone: "bad" } as const;

const PAUSED: Line = {
  flag: { word: "Paused", tone: "warn" },
  text: "No model is called until you switch it back on.",
  link: { label: "Verbs", to: "/verbs" },
};

const SETUP_LINES: Record<SetupGap, Line> = {
  products: {
    flag: { word: "Setup", tone: "warn" },
    text: "There are no products yet, so shoppers can be shown none.",
    link: { label: "Add them", to: "/setup#records" },
  },
  notifications: {
    flag: { word: "Setup", tone: "warn" },
    text: "Nothing tells you when a shopper writes to you. Set up mail or Slack.",
    link: { label: "Set it up", to: "/setup#connect" },
  },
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
    ...unconfirmedLines(waiting.unconfirmedRefunds, maxLines),
    ...unsentLines(waiting.unsentMessages),
    ...waiting.setupGaps.map((gap) => SETUP_LINES[gap]),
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
  return { flag: REFUND, text: `${describeStoppedRefund(refund)}.`, link: { label: "Settle it", to: "/outbox" } };
}

function unpaidLine(refund: Refund): Line {
  const link = { label: "Its case", to: `/cases/${refund.reference}` };
  return { flag: REFUND, text: `${describeStoppedRefund(refund)}.`, note: refund.cause ?? undefined, link };
}

/** A refund that got no clear answer may have been paid, and one that was called unsent would be paid again by hand. */
function unconfirmedLines(refunds: Waiting["unconfirmedRefunds"], maxLines: number): Line[] {
  const lines = refunds.slice(0, maxLines).map(({ label, cause }): Line => {
    return { flag: REFUND, text: `${label} has not been confirmed.`, note: oneLine(cause, CAUSE_LENGTH), link: OUTBOX };
  });
  const more = refunds.length - lines.length;
  const text = `${pluralize(more, "more refund")} ${more === 1 ? "has" : "have"} not been confirmed.`;
  return more > 0 ? [...lines, { flag: REFUND, text, link: OUTBOX }] : lines;
}

function unsentLines({ count, first: [oldest] }: Waiting["unsentMessages"]): Line[] {
  if (!oldest) return [];
  const text = `${oldest.label}${count > 1 ? ` and ${pluralize(count - 1, "more message")} have` : " has"} not gone out.`;
  return [{ flag: { word: "Unsent", tone: "bad" }, text, note: oneLine(oldest.cause, CAUSE_LENGTH), link: OUTBOX }];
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
  if (!isUnavailable(reason)) return [];
  const { cause, fix } = REASONS[reason];
  const flag = { word: reason.endsWith("_cap") ? "Cap" : "Claude", tone: "warn" } as const;
  return [
    { flag, text: `${cause}. ${pluralize(turns, "answer")} went without Claude.`, note: fix, link: CLAUDE_SETTINGS },
  ];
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
