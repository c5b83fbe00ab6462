// biome-ignore-all lint/suspicious/noArrayIndexKey: a comparison never changes, and its lines are lined up by index.

import type { ReactElement, ReactNode } from "react";
import type { Card } from "../../../tools/parts.ts";
import { words } from "../words.ts";
import { ScrollArea } from "./elements.tsx";
import { Estimate } from "./pricing.tsx";
import { DetailsButton, Mark, Picture, Price, Stock, Title } from "./product-facts.tsx";

export function Comparison({ cards }: { cards: Card[] }): ReactElement {
  const mostLines = Math.max(...cards.map(({ details = [] }) => details.length));
  const optionNames = new Set(cards.flatMap(({ options = [] }) => options.map(({ name }) => name)));

  /** Left out when no product has anything for it. */
  function row(key: string, drawCell: (card: Card) => ReactNode): ReactNode {
    const cells = cards.map(drawCell);
    if (!cells.some(Boolean)) return null;
    return (
      <tr key={key}>
        {cells.map((cell, column) => (
          <td key={column}>{cell}</td>
        ))}
      </tr>
    );
  }

  return (
    <div className="record comparison">
      <ScrollArea label={words.say("comparison")}>
        <table>
          <thead>
            <tr>
              {cards.map((card) => (
                <th key={card.id} scope="col">
                  <Picture card={card} />
                  <Title card={card} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {row("price", (card) => (
              <>
                <Price card={card} />
                <Stock card={card} />
              </>
            ))}
            {row("mark", (card) => card.mark && <Mark card={card} />)}
            {row("estimate", ({ estimate }) => estimate && <Estimate estimate={estimate} />)}
            {Array.from({ length: mostLines }, (_, line) =>
              row(`line ${line}`, ({ details }) => details?.[line] && <p dir="auto">{details[line]}</p>),
            )}
            {[...optionNames].map((name) => row(`option ${name}`, (card) => <OptionValues card={card} name={name} />))}
            {row("lead time", ({ leadTime }) => leadTime && words.say("lead_time", { time: leadTime }))}
            {row("details", (card) => (
              <DetailsButton card={card} />
            ))}
          </tbody>
        </table>
      </ScrollArea>
    </div>
  );
}

function OptionValues({ card, name }: { card: Card; name: string }): ReactElement | null {
  const option = card.options?.find((each) => each.name === name);
  if (!option) return null;
  return (
    <p>
      <span className="quiet">
        <bdi>{name}</bdi>:{" "}
      </span>
      {option.values.map(({ value, stock }, position) => (
        <span key={value}>
          {position > 0 && ", "}
          <bdi>{value}</bdi>
          {(stock === "sold_out" || stock === "not_made") && (
            <span className="quiet">{` (${words.say(`stock_${stock}`)})`}</span>
          )}
        </span>
      ))}
    </p>
  );
}
