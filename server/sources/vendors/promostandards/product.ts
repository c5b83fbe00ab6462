// One product, from what up to four of a supplier's services say of it.

import type { PriceBreak, Product, Stock, Variant } from "../../../../tools/catalog/records.ts";
import type { SupplierEntry } from "../../../config/source-schema.ts";
import { pluralize } from "../../../format.ts";
import { createProduct, createVariant, type Entry, warning } from "../../entries.ts";
import { nullOn } from "../../errors.ts";
import { descriptionLines } from "../../formats/pages/description.ts";
import { parseLink } from "../../words.ts";
import type { Call } from "./client.ts";
import { type Prices, readPrices } from "./prices.ts";
import type { XmlNode } from "./xml.ts";

export async function readProduct(call: Call, productId: string, entry: SupplierEntry, now: number): Promise<Entry[]> {
  const [product] = (await call("product", { productId }))?.all("Product") ?? [];
  if (!product?.text("productId")) return [warning(`the supplier has no product ${productId}.`)];
  const { endpoints, currency } = entry;
  const configuration = endpoints.pricing ? await readConfiguration(call, productId, product, currency) : undefined;
  const prices = readPrices(product, configuration, currency, now);
  const inventory = endpoints.inventory ? await call("inventory", { productId }) : null;
  const pictures = endpoints.media && !product.text("primaryImageUrl") ? await readPictures(call, productId) : [];
  const record = withStock(toProduct(productId, product, prices, pictures, entry), inventory);
  const warnings = [...new Set(prices.warnings)].map((text) => warning(`product ${productId}: ${text}.`));
  return [{ type: "product", product: record }, ...warnings];
}

/** Decorated where the supplier decorates it, and otherwise blank. */
async function readConfiguration(
  call: Call,
  productId: string,
  product: XmlNode,
  currency: string,
): Promise<XmlNode | undefined> {
  const fobIn = (reply: XmlNode | null): string | undefined => reply?.all("FobPoint")[0]?.text("fobId");
  const fobId = fobIn(product) || fobIn(await call("fobPoints", { productId }));
  if (!fobId) return undefined;
  for (const configurationType of ["Decorated", "Blank"]) {
    const reply = await call("pricing", { productId, currency, fobId, configurationType });
    const configuration = reply?.all("Configuration")[0];
    if (configuration && configuration.all("Part").length > 0) return configuration;
  }
}

function toProduct(id: string, product: XmlNode, prices: Prices, pictures: XmlNode[], entry: SupplierEntry): Product {
  const parts = product.all("ProductPart").filter((part) => !prices.extras.has(part.text("partId")));
  const variants = parts.map((part) => toVariant(part, prices, pictures));
  if (variants.length === 0) variants.push(createVariant({ sku: id, ...pricesAt(prices.forAll) }));
  const minimums = [...prices.byPart.values(), prices.forAll].flatMap(([first]) => first?.quantity ?? []);
  const leadDays = prices.leadDays ?? parts[0]?.number("leadTime");
  return createProduct({
    id,
    title: product.text("productName") || id,
    lines: [...new Set([...describe(product), ...prices.lines])],
    brand: product.text("productBrand") || null,
    category: product.all("ProductCategory")[0]?.text("category") || null,
    tags: readTags(product),
    url: entry.productUrl?.replaceAll("{id}", encodeURIComponent(id)) ?? null,
    image: parseLink(product.text("primaryImageUrl")) ?? parseLink(pictures[0]?.text("url") ?? ""),
    currency: entry.currency,
    variants,
    minimumQuantity: minimums.length > 0 ? Math.min(...minimums) : 1,
    charges: prices.charges,
    // The standard does not say which days count, or from when.
    leadTime: leadDays ? `${pluralize(leadDays, "day")} of production, before shipping` : null,
  });
}

export function withStock(product: Product, inventory: XmlNode | null): Product {
  const levels = new Map(inventory?.all("PartInventory").map((part) => [part.text("partId"), readPartStock(part)]));
  const variants = product.variants.map((variant) => ({
    ...variant,
    stock: levels.get(variant.sku ?? "") ?? "unknown",
  }));
  return { ...product, variants };
}

function readPartStock(part: XmlNode): Stock {
  // Some suppliers fill in only the total, and others only the locations.
  const addUp = (name: string): number | undefined => {
    const values = part.all(name).flatMap((node) => node.all("Quantity")[0]?.number("value") ?? []);
    return values.length > 0 ? values.reduce((sum, value) => sum + value) : undefined;
  };
  const total = addUp("quantityAvailable");
  const onHand = total || (addUp("inventoryLocationQuantity") ?? total);
  if (onHand && onHand > 0) return "in_stock";
  if (part.flag("manufacturedItem") || part.flag("buyToOrder")) return "made_to_order";
  if (addUp("FutureAvailability")) return "backorder";
  return onHand === undefined ? "unknown" : "sold_out";
}

function toVariant(part: XmlNode, prices: Prices, pictures: XmlNode[]): Variant {
  const sku = part.text("partId");
  const colors = new Set(part.all("Color").map((color) => color.text("colorName")));
  const [size] = part.all("ApparelSize");
  const label = size?.text("labelSize") ?? "";
  const options = [
    { name: "Color", value: [...colors].filter(Boolean).join("/") },
    { name: "Size", value: /^(?:custom)?$/i.test(label) ? (size?.text("customSize") ?? "") : label },
  ];
  return createVariant({
    sku,
    options: options.filter(({ value }) => value),
    image: parseLink(pictures.find((picture) => picture.text("partId") === sku)?.text("url") ?? ""),
    ...pricesAt(prices.byPart.get(sku) ?? prices.forAll),
  });
}

function pricesAt(breaks: PriceBreak[]): Pick<Variant, "priceE4" | "breaks"> {
  return { priceE4: breaks[0]?.priceE4 ?? null, breaks: breaks.length > 1 ? breaks : [] };
}

function describe(product: XmlNode): string[] {
  const points = product.all("ProductMarketingPoint").map((point) => point.text("pointCopy"));
  const materials = new Set(product.all("ProductPart").map((part) => part.text("primaryMaterial")));
  const facts = { Material: [...materials].filter(Boolean).join(", "), "Imprint size": product.text("imprintSize") };
  const labelled = Object.entries(facts).flatMap(([label, value]) => (value ? `${label}: ${value}` : []));
  return [...product.texts("description"), ...points, ...labelled].flatMap(descriptionLines);
}

function readTags(product: XmlNode): string[] {
  const keywords = product.all("ProductKeyword").map((node) => node.text("keyword"));
  const categories = product
    .all("ProductCategory")
    .flatMap((node) => [node.text("category"), node.text("subCategory")]);
  return [...new Set([...keywords, ...categories])].filter(Boolean);
}

/** Primary, front, decorated, blank. */
const PICTURE_CLASSES = [1006, 1007, 1002, 1001];
const SWATCH = 1004;

/** Best first. */
async function readPictures(call: Call, productId: string): Promise<XmlNode[]> {
  // The Media service has no agreed code for a product without pictures.
  const media = await call("media", { mediaType: "Image", productId }).catch(nullOn("supplier_error"));
  const classes = (picture: XmlNode): unknown[] => picture.all("ClassType").map((one) => one.number("classTypeId"));
  const rank = (picture: XmlNode): number => {
    const index = PICTURE_CLASSES.findIndex((wanted) => classes(picture).includes(wanted));
    return index < 0 ? PICTURE_CLASSES.length : index;
  };
  const pictures = (media?.all("MediaContent") ?? []).filter((picture) => !classes(picture).includes(SWATCH));
  return pictures.sort((a, b) => rank(a) - rank(b));
}
