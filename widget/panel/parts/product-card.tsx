import type { ReactElement } from "react";
import type { Card } from "../../../tools/parts.ts";
import { words } from "../words.ts";
import { isWebAddress, WebLink } from "./elements.tsx";
import { Options } from "./options.tsx";
import { Breaks, Estimate } from "./pricing.tsx";
import { DetailsButton, Mark, Picture, Price, reportClick, Stock, Title } from "./product-facts.tsx";

export function ProductCards({ cards }: { cards: Card[] }): ReactElement {
  return (
    <ul className="record products">
      {cards.map((card) => (
        <ProductCard key={card.id} card={card} />
      ))}
    </ul>
  );
}

function ProductCard({ card }: { card: Card }): ReactElement {
  const { id, details, stock, options, breaks, estimate, leadTime, cartUrl } = card;
  const isDetailed = Boolean(stock || options || breaks);
  return (
    <li className="product">
      <div className="summary">
        <Picture card={card} />
        <div>
          <h3>
            <Title card={card} />
          </h3>
          <Price card={card} />
          <Stock card={card} />
        </div>
        {!isDetailed && <DetailsButton card={card} />}
      </div>
      {details && <Details card={card} lines={details} />}
      {estimate && <Estimate estimate={estimate} />}
      <Options card={card} />
      {breaks && <Breaks breaks={breaks} quantity={estimate?.quantity} />}
      {leadTime && <p className="quiet">{words.say("lead_time", { time: leadTime })}</p>}
      {isWebAddress(cartUrl) && (
        <WebLink
          href={cartUrl}
          className={isDetailed ? "button primary" : "button"}
          onFollow={() => reportClick("cart", id)}
        >
          {words.say("add_to_cart")}
        </WebLink>
      )}
    </li>
  );
}

function Details({ card, lines }: { card: Card; lines: string[] }): ReactElement {
  return (
    <div>
      <p className="caption">
        <Mark card={card} />
        <span className="quiet">{words.say("listing")}</span>
      </p>
      <ul className="lines" dir="auto">
        {[...new Set(lines)].filter(Boolean).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </div>
  );
}
