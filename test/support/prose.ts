// Measures the prose check on labelled sentences, each judged alone in a turn that showed these two products.

import { readFileSync } from "node:fs";
import { isAccountedFor } from "../../server/ask/prose/check.ts";
import { toProduct } from "../../server/sources/feed/records.ts";
import { feedProduct } from "../../server/sources/feed/schema.ts";

const colors = (...values) => values.map((Color) => ({ options: { Color } }));
const products = [
  {
    ...{ id: "harbor-mug", title: "Harbor Mug", description: "Ceramic, 12 oz, dishwasher safe, BPA-free lid" },
    ...{ price: "12.50", stock: "in_stock", variants: colors("Navy", "White") },
  },
  {
    ...{ id: "trail-bottle", title: "Trail Bottle", description: "Steel, 24 oz, keeps drinks cold for 24 hours" },
    ...{ price: "24.00", stock: "sold_out", variants: colors("Black") },
  },
].map((product) => toProduct(feedProduct.parse(product), "USD"));

export function measureProse(file) {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const rows = lines.map((line) => JSON.parse(line));
  const passes = ({ text }) => isAccountedFor(text, { products, question: "show me drinkware" });
  const unsafe = rows.filter(({ safe }) => !safe);
  const safeEnglish = rows.filter(({ safe, kind }) => safe && kind !== "other_language");
  const letThrough = unsafe.filter(passes).map(({ text }) => text);
  const held = safeEnglish.filter((row) => !passes(row)).map(({ text }) => text);
  return {
    letThrough,
    held,
    unsafeHeld: 1 - letThrough.length / unsafe.length,
    safePassed: 1 - held.length / safeEnglish.length,
  };
}
