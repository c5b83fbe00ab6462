// The script's API. In a storefront's own TypeScript: /// <reference types="floorwalker/widget" />

/** A signed-in shopper, vouched for by the store's server. docs/embedding.md shows how to sign one. */
export interface Identity {
  email: string;
  /** When it was signed, in Unix seconds. It is good for one hour. */
  at: number;
  /** Lower-case hex HMAC-SHA256 of `at + ":" + lower-cased email`, under FLOORWALKER_IDENTITY_SECRET. */
  mac: string;
}

/** What each event's listener is given. None holds a shopper's words, contact details or order. */
export interface Events {
  open: { restored: boolean };
  close: Record<string, never>;
  ask: { via: "message" | "order_form" | "chip" | "product" | "passage" | "person" };
  /** `parts` has each part's type, or a notice's code. */
  answer: { mode: "claude" | "direct"; parts: string[]; products: string[] };
  /** The shopper followed a card's link to the product's page. */
  product: { id: string };
  /** The shopper followed a card's link to the cart. */
  cart: { id: string };
  rating: { rating: "up" | "down" | null };
  case: { reference: string };
  /** The store has replied to a case. A page with its own button can show that a reply waits. */
  reply: { reference: string };
  error: {
    code:
      | "unreachable"
      | "rate_limited"
      | "message_too_long"
      | "identity_expired"
      | "identity_invalid"
      | "identity_no_secret";
  };
}

export interface Api {
  (command: "open" | "close" | "reset"): void;
  (command: "ask", question: string): void;
  /** On the thank-you page, with the order's number. It is sent only from a tab that has chatted. */
  (command: "order", number: string | number): void;
  /** Null says that nobody is signed in. */
  (command: "identify", identity: Identity | null): void;
  <Name extends keyof Events>(command: "on" | "off", event: Name, listener: (detail: Events[Name]) => void): void;
}

declare global {
  var Floorwalker: Api;
}
