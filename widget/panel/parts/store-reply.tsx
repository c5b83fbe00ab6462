import type { ReactElement } from "react";
import type { PartOf } from "../../../tools/parts.ts";
import { usePanel } from "../context.ts";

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
