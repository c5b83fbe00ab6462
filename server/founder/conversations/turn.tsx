import type { ReactElement } from "react";
import type { TracedCall } from "../../ask/turn.ts";
import { pluralize } from "../../wording.ts";
import { formatDollars } from "../dollars.ts";
import { Status, Timestamp } from "../ui/figures.tsx";
import { useViewer } from "../ui/viewer.ts";
import { Blockquote, Parts } from "./parts.tsx";
import type { TurnWithCost } from "./records.ts";

/** Why Claude did not answer a turn that it was meant to. One that is not here is shown by its code. */
const FALLBACK_REASONS: Record<string, string> = {
  paused: "the model was paused",
  day_cap: "the day's cap was reached",
  month_cap: "the month's cap was reached",
  visitor_cap: "this visitor's cap was reached",
  bad_key: "the API key was not accepted",
  no_credit: "the Anthropic account was out of credit",
  spend_limit: "the Anthropic account was at its spend limit",
  rate_limited: "Anthropic limited our rate",
  bad_request: "the API refused the request",
  api_down: "the API failed",
  ledger_down: "the ledger could not be written",
  out_of_calls: "Claude used up its steps",
  too_slow: "Claude took too long",
  cut_short: "Claude's answer was cut short",
  unanswered: "Claude left it unanswered",
};

export function TurnRecord({ turn }: { turn: TurnWithCost }): ReactElement {
  const { base } = useViewer();
  return (
    <article className="entry" id={turn.id}>
      <small>
        <Timestamp at={turn.started_at} />
      </small>
      {turn.message && (
        <p className="asked words" dir="auto">
          {turn.message}
        </p>
      )}
      {turn.parts ? <Parts parts={turn.parts} /> : <p className="quiet">This turn has not finished.</p>}
      {turn.held_prose && (
        <Blockquote by={<Status tone="warn">Held back from the shopper</Status>} text={turn.held_prose} />
      )}
      {turn.rating && (
        <p>
          <Status tone={turn.rating === "up" ? "good" : "bad"}>Rated {turn.rating}</Status>
        </p>
      )}
      {(turn.gap || turn.rating === "down") && turn.message && (
        <p>
          {turn.gap && <Status tone="warn">Unanswered. </Status>}
          <a href={`${base}/answers/new?turn=${encodeURIComponent(turn.id)}`}>Write an answer</a>
        </p>
      )}
      {(turn.mode || turn.calls > 0) && <TurnDetails turn={turn} />}
    </article>
  );
}

function TurnDetails({ turn }: { turn: TurnWithCost }): ReactElement {
  const why = turn.fallback ? `, since ${FALLBACK_REASONS[turn.fallback] ?? turn.fallback}` : "";
  return (
    <div className="workings">
      <p>
        {turn.mode && `Answered by ${turn.mode === "claude" ? "Claude" : "code"}${why}. `}
        {turn.calls > 0
          ? `${pluralize(turn.calls, "model call")}, ${formatDollars(turn.costMicros)}.`
          : "No model call."}
      </p>
      {turn.trace.map((call, position) => (
        <ToolCall key={position} {...call} />
      ))}
    </div>
  );
}

function ToolCall({ name, input, by, isError }: TracedCall): ReactElement {
  return (
    <p>
      {by === "claude" ? "Claude" : "Code"} called{" "}
      <code>
        {name} {JSON.stringify(input)}
      </code>{" "}
      {isError && <Status tone="bad">Refused</Status>}
    </p>
  );
}
