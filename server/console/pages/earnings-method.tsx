// How the Earnings page's figures are counted, and what a store must add for its orders to be among them.

import type { ReactElement } from "react";
import { WINDOW_DAYS } from "../../digest/orders.ts";
import { Section } from "../ui/components.tsx";

const THANK_YOU_SNIPPET = `<script>
window.Floorwalker ??= (...call) => (window.Floorwalker.q ??= []).push(call);
Floorwalker("order", "THE ORDER'S NUMBER");
</script>`;

export function Method(): ReactElement {
  return (
    <Section id="method" title="How this is counted">
      <p>
        An order <em>followed</em> a chat if it is in your records, was placed within {WINDOW_DAYS} days after the
        conversation began, and has one of these as evidence. Its shopper might have bought anyway.
      </p>
      <ul>
        <li>
          <strong>The cart link's mark.</strong> On Shopify, the panel's “Add to cart” puts a mark on that line, and the
          Shopify connector reads it from the order. Shopify's CSV export does not have it.
        </li>
        <li>
          <strong>The thank-you page.</strong> On any other store, put this on that page, beside the script tag. Only a
          tab that has chatted sends anything.
        </li>
      </ul>
      <pre>
        <code>{THANK_YOU_SNIPPET}</code>
      </pre>
      <p>
        A paid order counts once, on the day that it was placed, and a conversation has at most one. Revenue is its
        total, with tax and shipping, less refunds. No cookie is set.
      </p>
      <p>
        A conversation counts on each day that its shopper wrote. It was handed to a person if they wrote to you, even
        after an unanswered question. Otherwise it is unresolved if the records lacked an answer to any message, or it
        ended with only a form or an offer of a person. “Answered” does not say that the answer was right. The questions
        that you try on Setup are not counted.
      </p>
    </Section>
  );
}
