// What shoppers asked, and what the guards refused.

import { timeOfDay } from "../../desk/clock.ts";
import type { Guard } from "../../state/refusals.ts";
import { pluralize } from "../../wording.ts";
import type { Digest } from "../digest.ts";
import { andMore, type Line, quoted, type Section } from "./lines.ts";

/** For the lists that are only a taste. */
const MAX_EXAMPLES = 3;

const GAP_LABELS: Record<string, string> = {
  no_products: "No product matched",
  not_listed: "The listing does not say",
  not_covered: "No policy covers it",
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

export function askedSections(digest: Digest, most: number): Section[] {
  const { ratings, heldProse, refusals } = digest;
  const rows = refusals.map(({ guard, count }) => ({ label: GUARD_LABELS[guard], figure: count.toLocaleString("en") }));
  return [
    { heading: "Unanswered", lines: unansweredLines(digest, most) },
    {
      heading: `Rated down (${ratings.down} of ${pluralize(ratings.up + ratings.down, "rating")})`,
      lines: ratings.latestDown.slice(0, MAX_EXAMPLES).map(({ question, conversationId }) => ({
        text: quoted(question),
        link: conversationLink(conversationId),
      })),
    },
    { heading: "Conversations", lines: conversationLines(digest, most), whenEmpty: "None." },
    {
      heading: `Held back (${pluralize(heldProse.count, "message")} by Claude)`,
      lines: heldLines(digest),
    },
    { heading: "Refused by the guards", rows: rows.length > 0 ? rows : undefined, lines: [], whenEmpty: "Nothing." },
  ];
}

function conversationLines({ conversations, latest, timezone, date }: Digest, most: number): Line[] {
  const { count, turns, claudeTurns, directTurns } = conversations;
  if (count === 0) return [];
  const lines = latest.slice(0, most).map(({ at, question, turns, conversationId }) => ({
    text: `${timeOfDay(Date.parse(at), timezone)}  ${quoted(question)}${turns > 1 ? ` and ${turns - 1} more` : ""}`,
    link: conversationLink(conversationId),
  }));
  const answered = `${claudeTurns} answered by Claude, ${directTurns} directly`;
  return [
    { text: `${pluralize(count, "conversation")}, ${pluralize(turns, "message")}: ${answered}.` },
    ...lines,
    ...andMore(count - lines.length, { label: "All conversations", to: `/conversations?day=${date}` }),
  ];
}

function unansweredLines({ unanswered }: Digest, most: number): Line[] {
  const lines = unanswered.slice(0, most).map(({ question, code, times, turnId, alike }) => ({
    text: `${quoted(question)}${times > 1 ? `, ${times} times` : ""}`,
    note: `${GAP_LABELS[code] ?? "No answer"}.${alike.length > 0 ? ` Also ${alike.slice(0, 2).map(quoted).join(", ")}` : ""}`,
    link: { label: "Answer", to: `/answers/new?turn=${encodeURIComponent(turnId)}` },
  }));
  return [...lines, ...andMore(unanswered.length - lines.length, { label: "All questions", to: "/answers" })];
}

/** A model that gets something wrong tends to say it again in the same words. */
function heldLines({ heldProse, date }: Digest): Line[] {
  const texts = new Set(heldProse.latest.map(({ text }) => quoted(text)));
  const link = { label: "Read", to: `/conversations?day=${date}&show=held` };
  return [...texts].slice(0, MAX_EXAMPLES).map((text) => ({ text, link }));
}

function conversationLink(id: string): Line["link"] {
  return { label: "Read", to: `/conversations/${encodeURIComponent(id)}` };
}
