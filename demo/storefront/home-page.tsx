import type { ReactElement } from "react";
import type { Product } from "../../tools/catalog/records.ts";
import type { Category } from "./catalog.ts";
import { Questions } from "./layout.tsx";
import { ProductGrid, ProductPicture } from "./product-grid.tsx";
import { SAMPLE_ORDER } from "./shop.ts";

const QUESTIONS = [
  "Mugs under $10",
  "How much for 250 Harbor Mugs?",
  "Can I return printed items?",
  "Where is my order?",
  "Refund my order",
];

const FEATURED_IDS = [
  "harbor-mug",
  "market-tote",
  "summit-hoodie",
  "watch-beanie",
  "logbook-journal",
  "lagoon-tumbler",
];

export function HomePage({ categories }: { categories: Category[] }): ReactElement {
  const products = categories.flatMap((category) => category.products);
  const featured = FEATURED_IDS.flatMap((id) => products.find((product) => product.id === id) ?? []);
  return (
    <>
      <Hero featured={featured} />
      <TryTheAssistant />
      <div id="products">
        {categories.map((category) => (
          <section key={category.anchor} id={category.anchor} className="shelf">
            <h2>{category.name}</h2>
            <ProductGrid products={category.products} />
          </section>
        ))}
      </div>
    </>
  );
}

function Hero({ featured }: { featured: Product[] }): ReactElement {
  return (
    <section className="hero">
      <div>
        <h1>Your logo, on things people keep.</h1>
        <p>Mugs, totes, hoodies and more, printed for your business. You approve a free proof before we print.</p>
        <a className="button" href="#products">
          Browse the range
        </a>
      </div>
      <div className="hero-pictures">
        {featured.map((product) => (
          <a key={product.id} href={`/products/${product.id}`}>
            <ProductPicture product={product} alt={product.title} />
          </a>
        ))}
      </div>
    </section>
  );
}

function TryTheAssistant(): ReactElement {
  return (
    <section className="try">
      <div>
        <h2>Try the assistant</h2>
        <p>Pick a question, or open the chat in the corner and type your own.</p>
      </div>
      <Questions questions={QUESTIONS} />
      <p>
        When it asks for your order, use number <code>{SAMPLE_ORDER.number}</code> and email{" "}
        <code>{SAMPLE_ORDER.email}</code>
      </p>
    </section>
  );
}
