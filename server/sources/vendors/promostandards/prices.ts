// A supplier's list prices and charges. A net price or a discount code would give away the store's margin, so neither
// is ever read.

import type { Charge, PriceBreak } from "../../../../tools/catalog/records.ts";
import { toMoney } from "../../../../tools/money.ts";
import { amountE4 } from "../../formats/json.ts";
import type { XmlNode } from "./xml.ts";

/** The unit is the thing sold. */
const SINGLE_UNITS = new Set(["EA", "PR", ""]);
const PACKS = new Map([
  ["DZ", "dozen"],
  ["TH", "thousand"],
  ["BX", "box"],
  ["CA", "case"],
  ["KT", "kit"],
  ["PK", "pack"],
  ["RL", "roll"],
  ["SL", "sleeve"],
  ["ST", "set"],
]);

export interface Prices {
  /** Each main part's breaks, from its minimum order up. */
  byPart: Map<string, PriceBreak[]>;
  /** For every part, where the supplier prices the product only as a whole. */
  forAll: PriceBreak[];
  /** Lids, ribbons and the like, which are not variants. */
  extras: Set<string>;
  charges: Charge[];
  leadDays?: number | null;
  lines: string[];
  warnings: string[];
}

/** From the Pricing service's `configuration`, or failing that from the product's own prices. */
export function readPrices(
  product: XmlNode,
  configuration: XmlNode | undefined,
  currency: string,
  now: number,
): Prices {
  const prices: Prices = { byPart: new Map(), forAll: [], extras: new Set(), charges: [], lines: [], warnings: [] };
  const isList =
    configuration?.text("priceType").toLowerCase() === "list" && configuration.text("currency") === currency;
  if (isList) {
    addPartPrices(prices, configuration, now);
    addDecoration(prices, configuration, now);
  } else if (configuration) prices.warnings.push(`its prices were not ${currency} list prices, and were not used`);
  if (!isList || configuration.all("PartPrice").length === 0) prices.forAll = readAdvertisedBreaks(product, currency);
  return prices;
}

function readPriceE4(row: XmlNode): number | null {
  return amountE4.safeParse(row.text("price")).data || null;
}

/** Suppliers go on serving rows past their expiry, so those count when no other does. */
function keepCurrent(rows: XmlNode[], now: number): XmlNode[] {
  const begun = rows.filter((row) => (row.time("priceEffectiveDate") ?? 0) <= now);
  const expiry = (row: XmlNode): number => Math.min(now, row.time("priceExpiryDate") ?? now);
  const latest = Math.max(...begun.map(expiry));
  return begun.filter((row) => expiry(row) === latest);
}

function addPartPrices(prices: Prices, configuration: XmlNode, now: number): void {
  const parts = configuration.all("Part");
  const mainGroup = Math.min(...parts.map(readPartGroup));
  const extras = parts.filter((part) => readPartGroup(part) !== mainGroup);
  prices.extras = new Set(extras.map((part) => part.text("partId")));
  const required = priceRequiredParts(extras, now);

  for (const part of parts.filter((one) => readPartGroup(one) === mainGroup)) {
    const rows = keepCurrent(part.all("PartPrice"), now);
    const unit = rows[0]?.text("priceUom").toUpperCase() ?? "";
    const breaks = readBreaks(rows, "minQuantity");
    if (breaks.length === 0) continue;
    const pack = PACKS.get(unit);
    if (SINGLE_UNITS.has(unit)) prices.byPart.set(part.text("partId"), withExtras(breaks, required));
    // A card's price is for one piece, and a pack does not say how many it holds.
    else if (pack) prices.lines.push(describePack(pack, breaks, configuration.text("currency")));
    else prices.warnings.push(`its prices are per "${unit}", which is no unit of the standard, so none is shown`);
    if (unit === "PR") prices.lines.push("Prices are per pair.");
  }
}

/** Product Data's own prices are list prices, though a supplier may add a group of its net ones. */
function readAdvertisedBreaks(product: XmlNode, currency: string): PriceBreak[] {
  const isNet = (group: XmlNode): boolean =>
    /\bnet|cost|customer|distributor|wholesale/i.test(`${group.text("groupName")} ${group.text("description")}`);
  const group = product.all("ProductPriceGroup").find((one) => one.text("currency") === currency && !isNet(one));
  return readBreaks(group?.all("ProductPrice") ?? [], "quantityMin");
}

function readPartGroup(part: XmlNode): number {
  return part.number("partGroup") ?? 1;
}

function readBreaks(rows: XmlNode[], quantityField: string): PriceBreak[] {
  const breaks = rows.flatMap((row) => {
    const priceE4 = readPriceE4(row);
    return priceE4 ? { quantity: Math.max(1, Math.ceil(row.number(quantityField) ?? 1)), priceE4 } : [];
  });
  return [...new Map(breaks.map((step) => [step.quantity, step])).values()].sort((a, b) => a.quantity - b.quantity);
}

/** For each group that an order must include, what its default part, or else its cheapest, adds to one piece. */
function priceRequiredParts(extras: XmlNode[], now: number): PriceBreak[][] {
  const required = extras.filter((part) => part.flag("partGroupRequired"));
  return [...new Set(required.map(readPartGroup))].map((group) => {
    const choices = required.filter((part) => readPartGroup(part) === group);
    const defaults = choices.filter((part) => part.flag("defaultPart"));
    const added = (defaults.length > 0 ? defaults : choices).map((part) => {
      const ratio = part.number("ratio") ?? 1;
      return readBreaks(keepCurrent(part.all("PartPrice"), now), "minQuantity").map(({ quantity, priceE4 }) => ({
        quantity: Math.ceil(quantity / ratio),
        priceE4: Math.round(priceE4 * ratio),
      }));
    });
    return added.sort((a, b) => (a[0]?.priceE4 ?? 0) - (b[0]?.priceE4 ?? 0))[0] ?? [];
  });
}

function withExtras(breaks: PriceBreak[], extras: PriceBreak[][]): PriceBreak[] {
  const minimum = breaks[0]?.quantity ?? Number.POSITIVE_INFINITY;
  const lists = [breaks, ...extras];
  const quantities = new Set(lists.flat().map(({ quantity }) => quantity));
  const at = (list: PriceBreak[], quantity: number): number =>
    (list.findLast((step) => step.quantity <= quantity) ?? list[0])?.priceE4 ?? 0;
  return [...quantities]
    .filter((quantity) => quantity >= minimum)
    .sort((a, b) => a - b)
    .map((quantity) => ({ quantity, priceE4: lists.reduce((sum, list) => sum + at(list, quantity), 0) }));
}

function describePack(pack: string, breaks: PriceBreak[], currency: string): string {
  const steps = breaks.map(({ quantity, priceE4 }) => `${toMoney(priceE4, currency).amount} from ${quantity}`);
  return `Priced per ${pack}, in ${currency}: ${steps.join(", ")}.`;
}

// The usual way to decorate a product, and its charges. The standard does not say which charges an order must pay,
// so only a plain setup charge goes into an estimate. The rest are listed, and leave the total open.

const COUNTED_BY = new Map([
  ["setup", "setup"],
  ["run", "a piece"],
  ["order", "an order"],
]);

interface ListedCharge {
  name: string;
  type: string;
  /** The row for the fewest pieces and colours. */
  priceE4: number;
  /** It has one price, from the first colour or stitch on. */
  isPlain: boolean;
  isByColor: boolean;
}

function addDecoration(prices: Prices, configuration: XmlNode, now: number): void {
  const location = findDefault(configuration.all("Location"), "defaultLocation");
  const decoration = findDefault(location?.all("Decoration") ?? [], "defaultDecoration");
  if (!decoration) return;

  const method = decoration.text("decorationName") || "Decoration";
  const currency = configuration.text("currency");
  const listed = decoration.all("Charge").flatMap((charge) => readCharge(charge, now) ?? []);
  const setups = listed.filter(({ type, isPlain }) => type === "setup" && isPlain);
  const setup = setups.length === 1 ? setups[0] : undefined;
  const per = setup?.isByColor ? "color" : "order";
  if (setup) prices.charges.push({ name: `Setup (${method})`, priceE4: setup.priceE4, per });
  if (listed.some((one) => one !== setup)) {
    prices.charges.push({ name: `Decoration (${method})`, priceE4: null, per: "order" });
  }
  prices.lines.push(...listed.map((one) => describeCharge(one, method, currency)));
  prices.leadDays = decoration.number("leadTime");
}

function findDefault(nodes: XmlNode[], flag: string): XmlNode | undefined {
  return nodes.find((node) => node.flag(flag)) ?? nodes[0];
}

function readCharge(charge: XmlNode, now: number): ListedCharge | null {
  const from = (row: XmlNode, axis: "x" | "y"): number => row.number(`${axis}MinQty`) ?? 1;
  const rows = keepCurrent(charge.all("ChargePrice"), now);
  const [first] = rows.sort((a, b) => from(a, "y") - from(b, "y") || from(a, "x") - from(b, "x"));
  const priceE4 = first && readPriceE4(first);
  if (!priceE4) return null;
  return {
    name: charge.text("chargeName"),
    type: charge.text("chargeType").toLowerCase(),
    priceE4,
    // A charge for ordering under the minimum never applies, since an estimate starts at the minimum.
    isPlain: rows.length === 1 && from(first, "y") <= 1 && !/^(?:true|[1-9])/i.test(charge.text("chargesAppliesLTM")),
    isByColor: /^colou?rs?$/i.test(first.text("yUom")),
  };
}

function describeCharge({ name, type, priceE4, isPlain }: ListedCharge, method: string, currency: string): string {
  const amount = `${isPlain ? "" : "from "}${toMoney(priceE4, currency).amount} ${currency}`;
  return `${[...new Set([method, name])].filter(Boolean).join(", ")}: ${amount} ${COUNTED_BY.get(type) ?? ""}`.trim();
}
