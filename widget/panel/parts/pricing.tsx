import type { ReactElement } from "react";
import type { Card, Estimate as EstimateRecord } from "../../../tools/parts.ts";
import { words } from "../words.ts";
import { ScrollArea } from "./elements.tsx";

export function Estimate({ estimate }: { estimate: EstimateRecord }): ReactElement {
  const { quantity, askedQuantity, unitPrice, subtotal, charges, unknownCharges, total } = estimate;
  const items = estimate.items ?? [{ label: "", quantity, unitPrice, total: subtotal }];
  const leftOut = [...unknownCharges, words.say("shipping"), words.say("tax")];

  function nameCharge({ name, per, count }: EstimateRecord["charges"][number]): string {
    if (per === "color") return words.colors(name, count);
    return per === "piece" ? `${name} × ${words.count(count)}` : name;
  }

  return (
    <div className="estimate">
      {askedQuantity < quantity && <p>{words.say("below_minimum", { minimum: quantity, asked: askedQuantity })}</p>}
      <table>
        <tbody>
          {items.map((item) => (
            <tr key={`${item.label} ${item.quantity}`}>
              <th scope="row">
                {item.label && <bdi>{`${item.label}, `}</bdi>}
                {`${words.count(item.quantity)} × ${words.money(item.unitPrice)}`}
              </th>
              <td>{words.money(item.total)}</td>
            </tr>
          ))}
          {charges.map((charge) => (
            <tr key={`${charge.name} ${charge.per}`}>
              <th scope="row">{nameCharge(charge)}</th>
              <td>{words.money(charge.total)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{words.say("estimate")}</th>
            <td>{words.money(total)}</td>
          </tr>
        </tfoot>
      </table>
      <p className="quiet">{words.say("leaves_out", { charges: words.list(leftOut) })}</p>
    </div>
  );
}

interface BreaksProps {
  breaks: NonNullable<Card["breaks"]>;
  /** The quantity that was priced, whose break stands out. */
  quantity: number | undefined;
}

export function Breaks({ breaks, quantity: priced = 0 }: BreaksProps): ReactElement {
  const applied = breaks.findLast(({ quantity }) => quantity <= priced);
  const row = (heading: string, formatCell: (step: BreaksProps["breaks"][number]) => string): ReactElement => (
    <tr>
      <th scope="row">{heading}</th>
      {breaks.map((step) => (
        <td key={step.quantity}>{step === applied ? <strong>{formatCell(step)}</strong> : formatCell(step)}</td>
      ))}
    </tr>
  );
  return (
    <ScrollArea label={words.say("breaks")}>
      <table className="breaks">
        <tbody>
          {row(words.say("quantity"), ({ quantity }) => `${words.count(quantity)}+`)}
          {row(words.say("each"), ({ price }) => words.money(price))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
