import type { ReactElement } from "react";
import { summarizeStock } from "../../tools/catalog/options.ts";
import type { Charge, Product } from "../../tools/catalog/records.ts";
import type { Category } from "./catalog.ts";
import { formatPrice, formatQuantity, lowestPrice, optionNames, STOCK_LABELS } from "./catalog.ts";
import { Questions } from "./layout.tsx";
import { PriceTable } from "./price-table.tsx";
import { FromPrice, ProductGrid, ProductPicture } from "./product-grid.tsx";
import { StockByOption } from "./stock-by-option.tsx";

const RELATED_COUNT = 4;
const SAMPLE_QUANTITY = 250;

export function ProductPage({ product, category }: { product: Product; category?: Category }): ReactElement {
  const related = category?.products.filter((other) => other !== product).slice(0, RELATED_COUNT) ?? [];
  return (
    <>
      <nav className="breadcrumb" aria-label="Breadcrumb">
        <a href="/">Home</a>
        {category && <a href={`/#${category.anchor}`}>{category.name}</a>}
        <span aria-current="page">{product.title}</span>
      </nav>
      <article className="product">
        <ProductPicture product={product} alt={product.title} />
        <div>
          <Summary product={product} />
          <section className="try">
            <h2>Ask the assistant</h2>
            <Questions questions={questionsAbout(product)} />
          </section>
          <PriceTable product={product} />
          <OrderTerms product={product} />
          <StockByOption variants={product.variants} />
        </div>
      </article>
      {category && related.length > 0 && (
        <section className="shelf related">
          <h2>More in {category.name.toLowerCase()}</h2>
          <ProductGrid products={related} />
        </section>
      )}
    </>
  );
}

function Summary({ product }: { product: Product }): ReactElement {
  const stock = summarizeStock(product.variants);
  return (
    <header className="summary">
      <h1>{product.title}</h1>
      <div className="offer">
        <FromPrice product={product} />
        <span className={`stock ${stock}`}>{STOCK_LABELS[stock]}</span>
      </div>
      <ul>
        {product.lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </header>
  );
}

function OrderTerms({ product }: { product: Product }): ReactElement {
  return (
    <dl className="terms">
      <Term name="Minimum order" value={formatQuantity(product.minimumQuantity)} />
      {product.charges.map((charge) => (
        <Term key={charge.name} name={charge.name} value={describeCharge(charge)} />
      ))}
      {product.leadTime && <Term name="Production time" value={product.leadTime} />}
    </dl>
  );
}

function Term({ name, value }: { name: string; value: string }): ReactElement {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
}

function describeCharge({ priceE4, per }: Charge): string {
  if (priceE4 === null) return "Quoted for each job";
  return `${formatPrice(priceE4)} per ${per === "color" ? "imprint color" : per}`;
}

function questionsAbout(product: Product): string[] {
  const hasColors = optionNames(product.variants).includes("Color");
  const isSoldInBulk = product.minimumQuantity > 1 && lowestPrice(product) !== undefined;
  const quantity = isSoldInBulk ? Math.max(SAMPLE_QUANTITY, product.minimumQuantity) : 2;
  return [hasColors ? "Does this come in navy?" : "Is this in stock?", `How much for ${quantity} of these?`];
}
