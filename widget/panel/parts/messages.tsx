// The parts that are plain sentences: a fixed notice, the store's reply to a case, and a failure to load.

import type { ReactElement, ReactNode } from "react";
import type { PartOf } from "../../../tools/parts.ts";
import { findByReference } from "../chat/held-threads.ts";
import { showThread, threads } from "../chat/threads.ts";
import { useStore } from "../store.ts";
import { words } from "../words.ts";
import { highlight, OneTimeButton } from "./elements.tsx";

export function Notice({ notice: { code, text, lang, asOf, reference } }: { notice: PartOf<"notice"> }): ReactElement {
  const sentences = [
    text,
    asOf && words.say("orders_loaded", { time: words.moment(asOf) }),
    reference && !text.includes(reference) && words.say("reference", { reference }),
  ];
  const setApart = (found: string): ReactNode => <bdi className="reference">{found}</bdi>;
  return (
    <p className={code === "case_opened" ? "receipt" : undefined} lang={lang} dir={lang && "auto"}>
      {highlight(sentences.filter(Boolean).join(" "), reference ? [reference] : [], setApart)}
    </p>
  );
}

export function StoreReply({ reply: { reference, text, at } }: { reply: PartOf<"reply"> }): ReactElement {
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
  if (!findByReference(useStore(threads, "held"), reference)) return children;
  return isLatest && <OneTimeButton label={words.say("thread_open")} onPress={() => showThread(reference)} />;
}

export function LoadFailure({ onRetry }: { onRetry(): void }): ReactElement {
  return (
    <div className="failure">
      <p role="alert">{words.say("load_failed")}</p>
      <OneTimeButton label={words.say("retry")} onPress={onRetry} />
    </div>
  );
}
