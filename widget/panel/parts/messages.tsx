// The parts that are plain sentences: a fixed notice, the store's reply to a case, and a failure to load.

import type { ReactElement, ReactNode } from "react";
import type { PartOf } from "../../../tools/parts.ts";
import { usePanel, useThreads } from "../context.ts";

export function Notice({ notice: { code, text, lang, asOf, reference } }: { notice: PartOf<"notice"> }): ReactElement {
  const { words } = usePanel();
  const whole = [
    text,
    asOf && words.say("orders_loaded", { time: words.moment(asOf) }),
    reference && !text.includes(reference) && words.say("reference", { reference }),
  ]
    .filter(Boolean)
    .join(" ");
  const [before, after] = reference ? whole.split(reference) : [whole];
  return (
    <p className={code === "case_opened" ? "receipt" : undefined} lang={lang} dir={lang && "auto"}>
      {before}
      {after !== undefined && <bdi className="reference">{reference}</bdi>}
      {after}
    </p>
  );
}

export function StoreReply({ reply: { reference, text, at } }: { reply: PartOf<"reply"> }): ReactElement {
  const { words } = usePanel();
  return (
    <article className="record reply">
      <h3>{words.say("reply")}</h3>
      <p dir="auto">{text}</p>
      <p className="quiet">{`${words.say("reference", { reference })} · ${words.moment(at)}`}</p>
    </article>
  );
}

interface PointerProps {
  reference?: string;
  isLatest: boolean;
  children?: ReactNode;
}

/** In the assistant's transcript. What is typed there goes to the assistant, so a reply is shown there only as a last resort. */
export function ThreadPointer({ reference, isLatest, children }: PointerProps): ReactNode {
  const { chat, words, keepFocus } = usePanel();
  if (!useThreads().held.some((thread) => thread.reference === reference)) return children;
  if (!isLatest) return null;

  function show(): void {
    chat.threads.show(reference);
    keepFocus();
  }

  return (
    <button type="button" onClick={show}>
      {words.say("thread_open")}
    </button>
  );
}

export function LoadFailure({ onRetry }: { onRetry(): void }): ReactElement {
  const { words, keepFocus } = usePanel();

  function retry(): void {
    onRetry();
    keepFocus();
  }

  return (
    <div className="failure">
      <p role="alert">{words.say("load_failed")}</p>
      <button type="button" onClick={retry}>
        {words.say("retry")}
      </button>
    </div>
  );
}
