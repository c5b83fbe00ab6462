import type { ReactElement } from "react";
import type { Variant } from "../../tools/catalog/records.ts";
import { optionNames, optionValue, optionValues, STOCK_LABELS } from "./catalog.ts";

export function StockByOption({ variants }: { variants: Variant[] }): ReactElement | null {
  const [name, secondName] = optionNames(variants);
  if (!name) return null;
  return (
    <section>
      <h2>{secondName ? `${name} and ${secondName.toLowerCase()}` : name}</h2>
      {optionValues(variants, name).map((value) => {
        const matching = variants.filter((variant) => optionValue(variant, name) === value);
        return (
          <div key={value} className="option">
            <span>{value}</span>
            {secondName ? <Sizes variants={matching} name={secondName} /> : <StockLabel variant={matching[0]} />}
          </div>
        );
      })}
    </section>
  );
}

function StockLabel({ variant }: { variant: Variant | undefined }): ReactElement {
  const stock = variant?.stock ?? "unknown";
  return <span className={`stock ${stock}`}>{STOCK_LABELS[stock]}</span>;
}

/** One label for each state of stock, such as "In stock: S, M, L" and "Sold out: XL". */
function Sizes({ variants, name }: { variants: Variant[]; name: string }): ReactElement {
  const stocks = [...new Set(variants.map(({ stock }) => stock))].sort();
  return (
    <span className="sizes">
      {stocks.map((stock) => {
        const matching = variants.filter((variant) => variant.stock === stock);
        return (
          <span key={stock} className={`stock ${stock}`}>
            {STOCK_LABELS[stock]}: {optionValues(matching, name).join(", ")}
          </span>
        );
      })}
    </span>
  );
}
