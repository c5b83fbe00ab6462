// The usual way to decorate a product, and its charges. The standard does not say which charges an order must pay,
// so only a plain setup charge goes into an estimate. The rest are listed, and leave the total open.

import type { Charge } from "../../../../tools/catalog/records.ts";
import { toMoney } from "../../../../tools/money.ts";
import { inForce, priceE4Of } from "./prices.ts";
import type { XmlNode } from "./xml.ts";

const COUNTED_BY = new Map([
  ["setup", "setup"],
  ["run", "a piece"],
  ["order", "an order"],
]);

export interface Decoration {
  charges: Charge[];
  lines: string[];
  leadDays: number | null;
}

interface Listed {
  name: string;
  type: string;
  /** The row for the fewest pieces and colours. */
  priceE4: number;
  /** It has one price, from the first colour or stitch on. */
  isPlain: boolean;
  isByColor: boolean;
}

export function decorationOf(configuration: XmlNode, now: number): Decoration {
  const location = preferred(configuration.all("Location"), "defaultLocation");
  const decoration = preferred(location?.all("Decoration") ?? [], "defaultDecoration");
  if (!decoration) return { charges: [], lines: [], leadDays: null };

  const method = decoration.text("decorationName") || "Decoration";
  const currency = configuration.text("currency");
  const listed = decoration.all("Charge").flatMap((charge) => listedCharge(charge, now) ?? []);
  const setups = listed.filter(({ type, isPlain }) => type === "setup" && isPlain);
  const setup = setups.length === 1 ? setups[0] : undefined;
  const charges: Charge[] = [];
  if (setup)
    charges.push({ name: `Setup (${method})`, priceE4: setup.priceE4, per: setup.isByColor ? "color" : "order" });
  if (listed.some((one) => one !== setup))
    charges.push({ name: `Decoration (${method})`, priceE4: null, per: "order" });
  return {
    charges,
    lines: listed.map((one) => lineOf(one, method, currency)),
    leadDays: decoration.number("leadTime"),
  };
}

function preferred(nodes: XmlNode[], flag: string): XmlNode | undefined {
  return nodes.find((node) => node.flag(flag)) ?? nodes[0];
}

function listedCharge(charge: XmlNode, now: number): Listed | null {
  const from = (row: XmlNode, axis: "x" | "y"): number => row.number(`${axis}MinQty`) ?? 1;
  const rows = inForce(charge.all("ChargePrice"), now);
  const [first] = rows.sort((a, b) => from(a, "y") - from(b, "y") || from(a, "x") - from(b, "x"));
  const priceE4 = first && priceE4Of(first);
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

function lineOf({ name, type, priceE4, isPlain }: Listed, method: string, currency: string): string {
  const amount = `${isPlain ? "" : "from "}${toMoney(priceE4, currency).amount} ${currency}`;
  return `${[...new Set([method, name])].filter(Boolean).join(", ")}: ${amount} ${COUNTED_BY.get(type) ?? ""}`.trim();
}
