// One product, from what up to four of a supplier's services say of it.

import type { PriceBreak, Product, Stock, Variant } from "../../../../tools/catalog/records.ts";
import type { SupplierEntry } from "../../../config/source-schema.ts";
import { pluralize } from "../../../format.ts";
import { productWith, variantWith } from "../../blanks.ts";
import { descriptionLines } from "../../pages/description.ts";
import { addressOf } from "../../words.ts";
import { decorationOf } from "./decoration.ts";
import { advertisedBreaks, configuredPrices, isListPricing, noPrices, type Prices } from "./prices.ts";
import type { XmlNode } from "./xml.ts";

/** Primary, front, decorated, blank. */
const PICTURE_CLASSES = [1006, 1007, 1002, 1001];
const SWATCH = 1004;

export interface Replies {
  product: XmlNode;
  configuration?: XmlNode;
  inventory: XmlNode | null;
  media: XmlNode | null;
}

export function toProduct(
  id: string,
  replies: Replies,
  entry: SupplierEntry,
  now: number,
): { product: Product; warnings: string[] } {
  const { product, configuration, inventory } = replies;
  const list = configuration && isListPricing(configuration, entry.currency) ? configuration : undefined;
  const prices = list ? configuredPrices(list, now) : noPrices();
  if (!list?.all("PartPrice").length) prices.forAll = advertisedBreaks(product, entry.currency);
  if (configuration && !list)
    prices.warnings.push(`its prices were not ${entry.currency} list prices, and were not used`);
  const decoration = list && decorationOf(list, now);
  const pictures = picturesIn(replies.media);

  const parts = product.all("ProductPart").filter((part) => !prices.extras.has(part.text("partId")));
  const variants = parts.map((part) => toVariant(part, prices, pictures));
  if (variants.length === 0) variants.push(variantWith({ sku: id, ...pricesAt(prices.forAll) }));
  const minimums = [...prices.byPart.values(), prices.forAll].flatMap(([first]) => first?.quantity ?? []);
  const leadDays = decoration?.leadDays ?? parts[0]?.number("leadTime");
  const record = productWith({
    id,
    title: product.text("productName") || id,
    lines: [...new Set([...describe(product), ...prices.lines, ...(decoration?.lines ?? [])])],
    brand: product.text("productBrand") || null,
    category: product.all("ProductCategory")[0]?.text("category") || null,
    tags: tagsOf(product),
    url: entry.productUrl?.replaceAll("{id}", encodeURIComponent(id)) ?? null,
    image: addressOf(product.text("primaryImageUrl")) ?? addressOf(pictures[0]?.text("url") ?? ""),
    currency: entry.currency,
    variants,
    minimumQuantity: minimums.length > 0 ? Math.min(...minimums) : 1,
    charges: decoration?.charges ?? [],
    // The standard does not say which days count, or from when.
    leadTime: leadDays ? `${pluralize(leadDays, "day")} of production, before shipping` : null,
  });
  return { product: withStock(record, inventory), warnings: [...new Set(prices.warnings)] };
}

export function withStock(product: Product, inventory: XmlNode | null): Product {
  const levels = new Map(inventory?.all("PartInventory").map((part) => [part.text("partId"), stockOf(part)]));
  const variants = product.variants.map((variant) => ({
    ...variant,
    stock: levels.get(variant.sku ?? "") ?? "unknown",
  }));
  return { ...product, variants };
}

function stockOf(part: XmlNode): Stock {
  // Some suppliers fill in only the total, and others only the locations.
  const sumOf = (name: string): number | undefined => {
    const values = part.all(name).flatMap((node) => node.all("Quantity")[0]?.number("value") ?? []);
    return values.length > 0 ? values.reduce((sum, value) => sum + value) : undefined;
  };
  const total = sumOf("quantityAvailable");
  const onHand = total || (sumOf("inventoryLocationQuantity") ?? total);
  if (onHand && onHand > 0) return "in_stock";
  if (part.flag("manufacturedItem") || part.flag("buyToOrder")) return "made_to_order";
  if (sumOf("FutureAvailability")) return "backorder";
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
  return variantWith({
    sku,
    options: options.filter(({ value }) => value),
    image: addressOf(pictures.find((picture) => picture.text("partId") === sku)?.text("url") ?? ""),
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

function tagsOf(product: XmlNode): string[] {
  const keywords = product.all("ProductKeyword").map((node) => node.text("keyword"));
  const categories = product
    .all("ProductCategory")
    .flatMap((node) => [node.text("category"), node.text("subCategory")]);
  return [...new Set([...keywords, ...categories])].filter(Boolean);
}

/** Best first. */
function picturesIn(media: XmlNode | null): XmlNode[] {
  const classesOf = (picture: XmlNode): unknown[] => picture.all("ClassType").map((one) => one.number("classTypeId"));
  const rank = (picture: XmlNode): number => {
    const index = PICTURE_CLASSES.findIndex((wanted) => classesOf(picture).includes(wanted));
    return index < 0 ? PICTURE_CLASSES.length : index;
  };
  const pictures = (media?.all("MediaContent") ?? []).filter((picture) => !classesOf(picture).includes(SWATCH));
  return pictures.sort((a, b) => rank(a) - rank(b));
}
