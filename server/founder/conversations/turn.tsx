import type { ReactElement } from "react";
import type { TracedCall } from "../../ask/turn.ts";
import { counted } from "../../wording.ts";
import { dollars } from "../dollars.ts";
import { State, When } from "../ui/figures.tsx";
import { useViewer } from "../ui/viewer.ts";
import { Parts, Said } from "./parts.tsx";
import type { ReadTurn } from "./records.ts";

/** Why Claude did not answer a turn that it was meant to. One that is not here is shown by its code. */
const FALLBACKS: Record<string, string> = {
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

export function TurnRecord({ turn }: { turn: ReadTurn }): ReactElement {
  const { base } = useViewer();
  return (
    <article className="entry" id={turn.id}>
      <small>
        <When at={turn.started_at} />
      </small>
      {turn.message && (
        <p className="asked words" dir="auto">
          {turn.message}
        </p>
      )}
      {turn.parts ? <Parts parts={turn.parts} /> : <p className="quiet">This turn has not finished.</p>}
      {turn.held_prose && <Said by={<State tone="warn">Held back from the shopper</State>} text={turn.held_prose} />}
      {turn.rating && (
        <p>
          <State tone={turn.rating === "up" ? "good" : "bad"}>Rated {turn.rating}</State>
        </p>
      )}
      {(turn.gap || turn.rating === "down") && turn.message && (
        <p>
          {turn.gap && <State tone="warn">Unanswered. </State>}
          <a href={`${base}/answers/new?turn=${encodeURIComponent(turn.id)}`}>Write an answer</a>
        </p>
      )}
      {(turn.mode || turn.calls > 0) && <Workings turn={turn} />}
    </article>
  );
}

function Workings({ turn }: { turn: ReadTurn }): ReactElement {
  const why = turn.fallback ? `, since ${FALLBACKS[turn.fallback] ?? turn.fallback}` : "";
  return (
    <div className="workings">
      <p>
        {turn.mode && `Answered by ${turn.mode === "claude" ? "Claude" : "code"}${why}. `}
        {turn.calls > 0 ? `${counted(turn.calls, "model call")}, ${dollars(turn.costMicros)}.` : "No model call."}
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
      {isError && <State tone="bad">Refused</State>}
    </p>
  );
}
