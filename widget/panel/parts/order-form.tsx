import { type ReactElement, type SyntheticEvent, useState } from "react";
import { useChat, usePanel } from "../context.ts";
import { Field } from "./elements.tsx";

/** The server's limit. */
const MAX_PHONE_LENGTH = 40;

/** It goes once it is sent, so a double tap cannot count as two wrong guesses. A miss brings it back as it was. */
export function OrderForm({ number: known }: { number?: string }): ReactElement {
  const { chat, words, send } = usePanel();
  const [number, setNumber] = useState(known ?? chat.get().orderNumber ?? "");
  const contact = useChat("orderContact") ?? "";

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    chat.set({ orderNumber: number });
    // Not by a phone's own shape: one that is pasted may hold any dash, and marks that cannot be seen.
    const isPhone = !contact.normalize("NFKC").includes("@") && contact.length <= MAX_PHONE_LENGTH;
    const order = isPhone ? { number, phone: contact } : { number, email: contact.trim() };
    send(words.say("asked_order", { number: number.trim() }), { order });
  }

  return (
    <form className="record form" aria-label={words.say("form_title")} onSubmit={submit}>
      <h3>{words.say("form_title")}</h3>
      <Field label={words.say("order_number")} maxLength={100} autoComplete="off" value={number} onValue={setNumber} />
      <Field
        label={words.say("order_contact")}
        maxLength={320}
        inputMode="email"
        autoComplete="email"
        value={contact}
        onValue={(orderContact) => chat.set({ orderContact })}
      />
      <button type="submit" className="primary">
        {words.say("show_order")}
      </button>
    </form>
  );
}
