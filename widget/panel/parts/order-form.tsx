import { type ReactElement, type SyntheticEvent, useState } from "react";
import type { Send } from "../turn.tsx";
import { WORDS } from "../wording.ts";

interface Props {
  number: string | undefined;
  send: Send;
  isBusy: boolean;
}

export function OrderForm({ number: known = "", send, isBusy }: Props): ReactElement {
  const [number, setNumber] = useState(known);
  const [contact, setContact] = useState("");

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    // A wrong guess counts against the shopper, so a double tap must not make two.
    if (isBusy) return;
    const isPhone = /^[\d\s()+./-]{1,40}$/.test(contact);
    send(WORDS.order(number.trim()), { order: isPhone ? { number, phone: contact } : { number, email: contact } });
  }

  return (
    <form className="record order-form" aria-label={WORDS.formTitle} onSubmit={submit}>
      <h3>{WORDS.formTitle}</h3>
      <label>
        {WORDS.orderNumber}
        <input
          required
          pattern=".*\S.*"
          maxLength={100}
          autoComplete="off"
          value={number}
          onChange={(event) => setNumber(event.target.value)}
        />
      </label>
      <label>
        {WORDS.contact}
        <input
          required
          pattern=".*\S.*"
          maxLength={320}
          inputMode="email"
          autoComplete="email"
          autoCapitalize="none"
          value={contact}
          onChange={(event) => setContact(event.target.value)}
        />
      </label>
      <button type="submit" className="primary">
        {WORDS.showOrder}
      </button>
    </form>
  );
}
