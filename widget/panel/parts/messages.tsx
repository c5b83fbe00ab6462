// The parts that are plain sentences: a fixed notice, and the store's reply to a case.

import type { ReactElement } from "react";
import type { PartOf } from "../../../tools/parts.ts";
import { usePanel } from "../context.ts";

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
