import type { Product } from "../../tools/catalog/records.ts";

export interface Category {
  name: string;
  /** The id of its section on the home page. */
  anchor: string;
  products: Product[];
}

/** Categories come in the order of their first product. */
export function groupByCategory(products: Product[]): Category[] {
  const categories = new Map<string, Category>();
  for (const product of products) {
    const name = product.category ?? "More products";
    const category = categories.get(name) ?? { name, anchor: name.toLowerCase().replaceAll(" ", "-"), products: [] };
    category.products.push(product);
    categories.set(name, category);
  }
  return [...categories.values()];
}
