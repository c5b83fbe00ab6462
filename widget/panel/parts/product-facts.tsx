// The small pieces that a card and a comparison both show.

import { type ReactElement, useState } from "react";
import type { Card } from "../../../tools/parts.ts";
import { report } from "../chat/api.ts";
import { emit } from "../events.ts";
import { words } from "../words.ts";
import { Icon, isWebAddress, sendPressed, WebLink } from "./elements.tsx";

interface Props {
  card: Card;
}

/** The space is kept whether or not the picture loads, so nothing jumps. */
export function Picture({ card: { image } }: Props): ReactElement {
  const [failed, setFailed] = useState<string>();
  const shows = isWebAddress(image) && image !== failed;
  return (
    <div className="picture">
      {shows ? <img src={image} alt="" loading="lazy" onError={() => setFailed(image)} /> : <Icon name="picture" />}
    </div>
  );
}

export function reportClick(type: "product" | "cart", id: string): void {
  emit(type, { id });
  report("v1/clicks", { type, id });
}

export function Title({ card: { id, url, title } }: Props): ReactElement {
  return (
    <WebLink href={url} className="title" onFollow={() => reportClick("product", id)}>
      <bdi>{title}</bdi>
    </WebLink>
  );
}

export function Price({ card: { price, priceVaries, formerPrice, minimumQuantity } }: Props): ReactElement {
  if (!price) return <p className="quiet">{words.say("no_price")}</p>;
  const unit = minimumQuantity ? words.say("price_each", { price: words.money(price) }) : words.money(price);
  return (
    <p className="price">
      <span>{priceVaries ? words.say("price_from", { price: unit }) : unit}</span>{" "}
      {formerPrice && (
        <span className="quiet">
          {words.say("price_was")} <s>{words.money(formerPrice)}</s>
        </span>
      )}{" "}
      {minimumQuantity && <span className="quiet">{words.say("minimum", { count: minimumQuantity })}</span>}
    </p>
  );
}

/** `available` covers what is made to order too, so only a choice or a detailed card can say "in stock". */
export function Stock({ card: { choice, available, priceVaries, stock } }: Props): ReactElement | null {
  if (!choice) {
    const state = stock ?? (available === false ? "sold_out" : undefined);
    if (state === "unknown") return <p className="quiet">{words.say("stock_unknown")}</p>;
    return state ? <p className={`stock ${state}`}>{words.say(`stock_${state}`)}</p> : null;
  }
  return (
    <p className={`stock ${choice.stock}`}>
      <bdi>{choice.label || words.say("that_option")}</bdi>: {words.say(`stock_${choice.stock}`)}
      {priceVaries && choice.price && ` · ${words.money(choice.price)}`}
    </p>
  );
}

export function Mark({ card: { mark } }: Props): ReactElement | null {
  return mark ? <bdi className={`mark ${mark.code}`}>{mark.text}</bdi> : null;
}

export function DetailsButton({ card: { id, title, choice, estimate } }: Props): ReactElement {
  const label = words.say("details_of", { product: title });
  const click = { type: "product", id, options: choice?.values, quantity: estimate?.askedQuantity } as const;
  return (
    <button type="button" className="link" aria-label={label} onClick={() => sendPressed(label, { click })}>
      {words.say("details")}
    </button>
  );
}
