// The digest as plain text: what needs a decision, then spend against the caps, then the rest.

import { shorten } from "../../tools/text/cut.ts";
import type { Fallback } from "../ask/agent.ts";
import { counted } from "../wording.ts";
import type { Digest } from "./digest.ts";

const LINE_LENGTH = 90;
const LISTED = 10;

/** The fallbacks that the founder can do something about. */
const TROUBLES: Partial<Record<Fallback, string>> = {
  bad_key: "The API key was not accepted. Check ANTHROPIC_API_KEY.",
  no_credit: "The Anthropic account is out of credit.",
  spend_limit: "The Anthropic account reached its own spend limit.",
  bad_request: "The API refused our request. Check the model's name; the server's log has the cause.",
  month_cap: "The month's cap was reached (caps.month).",
  day_cap: "The day's cap was reached (caps.day).",
  visitor_cap: "A visitor reached their own cap (caps.visitor).",
  rate_limited: "Anthropic limited our rate.",
  api_down: "The API failed or did not answer in time.",
  ledger_down: "The ledger could not be written, so the model was not called.",
};

const GAPS: Record<string, string> = {
  no_products: "no product matched",
  not_listed: "the listing does not say",
  not_covered: "no policy covers it",
};

export function digestText(digest: Digest, today: string): string {
  const title = `${digest.store ?? "Floorwalker"}: ${digest.date}${digest.date === today ? " so far" : ""} (${digest.timezone})`;
  const sections = [
    section("Needs you", troubles(digest), "Nothing."),
    section(`Model spend (${digest.model})`, spend(digest, digest.date === today)),
    section("Conversations", conversations(digest), "None."),
    section("Unanswered", unanswered(digest)),
    section(`Held back from shoppers (${counted(digest.heldProse.count, "message")} by Claude)`, heldProse(digest)),
  ];
  return [title, ...sections.filter(Boolean)].join("\n\n");
}

function section(heading: string, lines: string[], whenEmpty?: string): string {
  const body = lines.length > 0 ? lines : whenEmpty ? [whenEmpty] : [];
  return body.length > 0 ? [heading, ...body.map((line) => `  ${line}`)].join("\n") : "";
}

function troubles({ fallbacks }: Digest): string[] {
  return fallbacks.flatMap(({ reason, turns }) => {
    const trouble = TROUBLES[reason];
    return trouble ? `${trouble} ${counted(turns, "answer")} went without Claude.` : [];
  });
}

/** To a hundredth of a cent, and rounded up, so that some spend never reads as none. */
function dollars(micros: number): string {
  return `$${(Math.ceil(micros / 100) / 10_000).toFixed(4)}`;
}

function against(micros: number, capMicros: number): string {
  const cap = dollars(capMicros).replace(/00$/, "");
  return capMicros > 0 ? `  of ${cap} (${Math.floor((micros * 100) / capMicros)}%)` : `  of ${cap}, so no model calls`;
}

function spend({ spend, capsMicros, conversations }: Digest, isToday: boolean): string[] {
  const row = (label: string, micros: number): string => label.padEnd(14) + dollars(micros).padStart(10);
  const each = conversations.count > 0 ? `, ${dollars(spend.dayMicros / conversations.count)} a conversation` : "";
  return [
    row(isToday ? "Today" : "That day", spend.dayMicros) + against(spend.dayMicros, capsMicros.day),
    row(isToday ? "This month" : "Its month", spend.monthMicros) + against(spend.monthMicros, capsMicros.month),
    row("Last 30 days", spend.last30DaysMicros),
    spend.calls > 0 && `${counted(spend.calls, "model call")}${each}.`,
    spend.callsAtFullHold > 0 &&
      `${spend.callsAtFullHold} of them broke off, and count at the most that they could have cost.`,
    spend.heldMicros > 0 && `${dollars(spend.heldMicros)} more is held for calls that are still running.`,
  ].filter((line) => line !== false);
}

function conversations({
  conversations: { count, turns, claudeTurns, directTurns },
  latest,
  timezone,
}: Digest): string[] {
  if (count === 0) return [];
  const time = new Intl.DateTimeFormat("en-GB", { timeStyle: "short", timeZone: timezone });
  return [
    `${counted(count, "conversation")}, ${counted(turns, "message")}: ${claudeTurns} answered by Claude, ${directTurns} directly.`,
    ...latest.map(({ at, question, turns }) => {
      const more = turns > 1 ? ` and ${turns - 1} more` : "";
      return `${time.format(new Date(at))}  ${quoted(question)}${more}`;
    }),
    ...andMore(count - latest.length),
  ];
}

function unanswered({ unanswered }: Digest): string[] {
  const lines = unanswered.slice(0, LISTED).map(({ question, code, times }) => {
    return `${quoted(question)}${times > 1 ? `, ${times} times` : ""}: ${GAPS[code]}`;
  });
  return [...lines, ...andMore(unanswered.length - lines.length)];
}

function heldProse({ heldProse }: Digest): string[] {
  return heldProse.latest.slice(0, 3).map(({ text }) => quoted(text));
}

function andMore(count: number): string[] {
  return count > 0 ? [`… and ${count} more.`] : [];
}

/** On one line, so that a shopper's words cannot pass for a line of the digest. */
function quoted(text: string): string {
  return `“${shorten(text.replace(/\s+/g, " "), LINE_LENGTH)}”`;
}
