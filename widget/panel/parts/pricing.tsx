import type { ReactElement } from "react";
import type { Card, Estimate as EstimateRecord } from "../../../tools/parts.ts";
import { count, money, WORDS } from "../wording.ts";

export function Estimate({ estimate }: { estimate: EstimateRecord }): ReactElement {
  const { quantity, askedQuantity, unitPrice, subtotal, charges, unknownCharges, total } = estimate;
  return (
    <div>
      {askedQuantity < quantity && <p>{WORDS.belowMinimum(askedQuantity, quantity)}</p>}
      <table className="estimate">
        <tbody>
          <tr>
            <th scope="row">{`${count(quantity)} × ${money(unitPrice)}`}</th>
            <td>{money(subtotal)}</td>
          </tr>
          {charges.map((charge) => (
            <tr key={charge.name}>
              <th scope="row">{charge.name + WORDS.per[charge.per](charge.count)}</th>
              <td>{money(charge.total)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{WORDS.estimate}</th>
            <td>{money(total)}</td>
          </tr>
        </tfoot>
      </table>
      <p className="quiet">{WORDS.leavesOut(unknownCharges)}</p>
    </div>
  );
}

export function Breaks({ breaks }: { breaks: NonNullable<Card["breaks"]> }): ReactElement {
  return (
    <div className="scrolls">
      <table className="breaks">
        <tbody>
          <tr>
            <th scope="row">{WORDS.quantity}</th>
            {breaks.map(({ quantity }) => (
              <td key={quantity}>{count(quantity)}+</td>
            ))}
          </tr>
          <tr>
            <th scope="row">{WORDS.priceEach}</th>
            {breaks.map(({ quantity, price }) => (
              <td key={quantity}>{money(price)}</td>
            ))}
          </tr>
        </tbody>
      </table>
    </div>
  );
}
