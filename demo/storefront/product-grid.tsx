import type { ReactElement } from "react";
import { summarizeStock } from "../../tools/catalog/options.ts";
import type { Product } from "../../tools/catalog/records.ts";
import { formatPrice, formatQuantity, lowestPrice, STOCK_LABELS } from "./catalog.ts";

export function ProductGrid({ products }: { products: Product[] }): ReactElement {
  return (
    <ul className="grid">
      {products.map((product) => (
        <li key={product.id}>
          <a className="card" href={`/products/${product.id}`}>
            <ProductPicture product={product} alt="" loading="lazy" />
            <h3>{product.title}</h3>
            <FromPrice product={product} />
            <Badge product={product} />
          </a>
        </li>
      ))}
    </ul>
  );
}

interface PictureProps {
  product: Product;
  alt: string;
  loading?: "lazy";
}

export function ProductPicture({ product, alt, loading }: PictureProps): ReactElement {
  if (!product.image) return <div className="picture" />;
  return <img className="picture" src={product.image} alt={alt} width={200} height={200} loading={loading} />;
}

/** A bulk price is never shown without the quantity that earns it. */
export function FromPrice({ product }: { product: Product }): ReactElement {
  const lowest = lowestPrice(product);
  if (!lowest) return <p className="price">Priced by quote</p>;
  const price = <strong>{formatPrice(lowest.priceE4)}</strong>;
  if (lowest.quantity === 1) return <p className="price">{price} each</p>;
  return (
    <p className="price">
      From {price} at {formatQuantity(lowest.quantity)}+
    </p>
  );
}

function Badge({ product }: { product: Product }): ReactElement | null {
  const stock = summarizeStock(product.variants);
  if (stock === "sold_out" || stock === "made_to_order") {
    return <span className={`badge ${stock}`}>{STOCK_LABELS[stock]}</span>;
  }
  const isReduced = product.variants.some((variant) => variant.formerPriceE4 !== null);
  return isReduced ? <span className="badge sale">Sale</span> : null;
}
