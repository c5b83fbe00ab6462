// One product from all that list it. The freshest listing leads, and older ones fill in what it does not say.

import type { Product, Variant } from "../../../tools/catalog/records.ts";
import type { MatchedProduct } from "./match-products.ts";

export function mergeProduct({ id, listings: [lead, ...others] }: MatchedProduct): Product {
  let product: Product = { ...JSON.parse(lead.record as string), id };
  let { lacksPrices } = lead;
  for (const listing of others) {
    // What was said before the product was withdrawn is no longer to be trusted.
    if (listing.record === null) break;
    const older: Product = JSON.parse(listing.record);
    if (lacksPrices && !listing.lacksPrices) product = withPrices(product, older);
    lacksPrices &&= listing.lacksPrices;
    product = fillProduct(product, older);
  }
  return product;
}

/** The prices come with their variants, and with the currency and the least quantity that they were given for. */
function withPrices(product: Product, priced: Product): Product {
  const { currency, minimumQuantity, platform } = priced;
  const variants = priced.variants.map((variant) => {
    const stock = findVariant(product, variant, priced)?.stock ?? "unknown";
    return stock === "unknown" ? variant : { ...variant, stock };
  });
  return { ...product, currency, minimumQuantity, platform, variants };
}

function fillProduct(product: Product, older: Product): Product {
  const matches = product.variants.map((variant) => findVariant(older, variant, product));
  // A cart link needs the platform's own id of every variant.
  const gainsCart = !product.platform && older.platform !== undefined && matches.every(Boolean);
  return {
    ...product,
    platform: gainsCart ? older.platform : product.platform,
    lines: product.lines.length > 0 ? product.lines : older.lines,
    tags: product.tags.length > 0 ? product.tags : older.tags,
    charges: product.charges.length > 0 ? product.charges : older.charges,
    brand: product.brand ?? older.brand,
    category: product.category ?? older.category,
    url: product.url ?? older.url,
    image: product.image ?? older.image,
    currency: product.currency ?? older.currency,
    leadTime: product.leadTime ?? older.leadTime,
    variants: product.variants.map((variant, index) => fillVariant(variant, matches[index], gainsCart)),
  };
}

/** A price is never filled in: a source that prices its other products has chosen not to price this one. */
function fillVariant(variant: Variant, older: Variant | undefined, takesId: boolean): Variant {
  if (!older) return variant;
  return {
    ...variant,
    id: takesId ? older.id : variant.id,
    sku: variant.sku ?? older.sku,
    barcode: variant.barcode ?? older.barcode,
    image: variant.image ?? older.image,
    stock: variant.stock === "unknown" ? older.stock : variant.stock,
  };
}

/** The variant of `product` that is the same as `wanted`, which is one of `owner`'s. */
function findVariant(product: Product, wanted: Variant, owner: Product): Variant | undefined {
  const bySku = wanted.sku === null ? [] : product.variants.filter(({ sku }) => sku === wanted.sku);
  if (bySku.length === 1) return bySku[0];
  if (wanted.options.length === 0 && product.variants.length + owner.variants.length > 2) return undefined;
  const values = joinOptionValues(wanted);
  return product.variants.find((variant) => joinOptionValues(variant) === values);
}

function joinOptionValues({ options }: Variant): string {
  return options
    .map(({ value }) => value.toLowerCase())
    .sort()
    .join("\n");
}
