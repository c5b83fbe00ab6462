import { type ReactElement, useState } from "react";
import type { Card } from "../../../tools/parts.ts";
import type { Send } from "../turn.tsx";
import { money, WORDS } from "../wording.ts";
import { Breaks, Estimate } from "./pricing.tsx";
import { WebLink } from "./web-link.tsx";

export function ProductCard({ card, send }: { card: Card; send: Send }): ReactElement {
  const { id, title, details, options, breaks, estimate, leadTime } = card;
  const isDetailed = Boolean(details || options || breaks);
  return (
    <li className="product">
      <div className="summary">
        <Picture address={card.image} />
        <div>
          <h3>
            <WebLink href={card.url}>{title}</WebLink>
          </h3>
          <Price card={card} />
          <Stock card={card} />
        </div>
        {!isDetailed && (
          <button
            type="button"
            className="link"
            aria-label={WORDS.detailsOf(title)}
            onClick={() => send(WORDS.detailsOf(title), { click: { type: "product", id } })}
          >
            {WORDS.details}
          </button>
        )}
      </div>
      {estimate && <Estimate estimate={estimate} />}
      {details && <Details lines={details} />}
      {options?.map((option) => (
        <Option key={option.name} option={option} />
      ))}
      {breaks && <Breaks breaks={breaks} />}
      {leadTime && (
        <p className="quiet">
          {WORDS.leadTime}: {leadTime}
        </p>
      )}
    </li>
  );
}

/** The space is kept whether or not the picture loads, so nothing jumps. */
function Picture({ address }: { address: string | null }): ReactElement {
  const [hasFailed, setFailed] = useState(false);
  return (
    <div className="picture">
      {address && !hasFailed && <img src={address} alt="" loading="lazy" onError={() => setFailed(true)} />}
    </div>
  );
}

function Price({ card: { price, priceVaries, formerPrice, minimumQuantity } }: { card: Card }): ReactElement {
  if (!price) return <p className="quiet">{WORDS.noPrice}</p>;
  return (
    <p>
      {priceVaries && `${WORDS.from} `}
      {money(price)}
      {minimumQuantity && ` ${WORDS.each}`}
      {formerPrice && <span className="quiet">{` ${WORDS.was} ${money(formerPrice)}`}</span>}
      {minimumQuantity && <span className="quiet minimum">{WORDS.minimum(minimumQuantity)}</span>}
    </p>
  );
}

function Stock({ card: { choice, available, priceVaries } }: { card: Card }): ReactElement | null {
  if (!choice) return available === false ? <p className="stock bad">{WORDS.stock.sold_out}</p> : null;
  const isBad = choice.stock === "sold_out" || choice.stock === "not_made";
  return (
    <p className={isBad ? "stock bad" : "stock"}>
      {choice.label}: {WORDS.stock[choice.stock]}
      {priceVaries && choice.price && `, ${money(choice.price)}`}
    </p>
  );
}

function Details({ lines }: { lines: string[] }): ReactElement {
  return (
    <div>
      <p className="quiet">{WORDS.fromTheListing}</p>
      <ul className="lines" dir="auto">
        {[...new Set(lines)].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </div>
  );
}

function Option({ option }: { option: NonNullable<Card["options"]>[number] }): ReactElement {
  const values = option.values.map(({ value, stock }) =>
    stock === "in_stock" || stock === "unknown" ? value : `${value} (${WORDS.stock[stock].toLowerCase()})`,
  );
  return (
    <p>
      <span className="quiet">{option.name}: </span>
      {values.join(", ")}
    </p>
  );
}
