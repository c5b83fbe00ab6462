import type { ReactElement } from "react";
import type { Product, Variant } from "../../tools/catalog/records.ts";
import { formatPrice, formatQuantity, optionNames, optionValues, type PriceList, priceLists } from "./catalog.ts";

export function PriceTable({ product }: { product: Product }): ReactElement | null {
  const lists = priceLists(product);
  const allQuantities = lists.flatMap(({ steps }) => steps.map(({ quantity }) => quantity));
  const quantities = [...new Set(allQuantities)].sort((a, b) => a - b);
  if (quantities.length < 2) return null;
  return (
    <section>
      <h2>Price per piece</h2>
      <table className="figures">
        <thead>
          <tr>
            <th scope="row">Quantity</th>
            {quantities.map((quantity) => (
              <th key={quantity} scope="col">
                {formatQuantity(quantity)}+
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lists.map((list) => {
            const label = describeVariants(list.variants, product);
            return <PriceRow key={label} label={label} list={list} quantities={quantities} />;
          })}
        </tbody>
      </table>
      <p className="note">Before shipping, tax and any charges listed below.</p>
    </section>
  );
}

function PriceRow({ label, list, quantities }: { label: string; list: PriceList; quantities: number[] }): ReactElement {
  const formerPriceE4 = list.variants[0]?.formerPriceE4;
  return (
    <tr>
      <th scope="row">{label}</th>
      {quantities.map((quantity) => {
        const step = list.steps.findLast((candidate) => candidate.quantity <= quantity);
        const isFirstStep = step === list.steps[0];
        return (
          <td key={quantity}>
            {isFirstStep && formerPriceE4 ? <del>{formatPrice(formerPriceE4)}</del> : null}{" "}
            {step ? formatPrice(step.priceE4) : "By quote"}
          </td>
        );
      })}
    </tr>
  );
}

/** Names only the options that set these variants apart: "2XL", not every color that 2XL comes in. */
function describeVariants(variants: Variant[], product: Product): string {
  const labels = optionNames(variants).flatMap((name) => {
    const values = optionValues(variants, name);
    return values.length < optionValues(product.variants, name).length ? values.join(", ") : [];
  });
  return labels.join(" / ") || "Each";
}
