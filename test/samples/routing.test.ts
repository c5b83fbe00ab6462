// Routing, on the public sets. docs/measurements.md has the figures and their method.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { DEMO_FOLDER } from "../../server/package.ts";
import { testBothWays } from "../support/embeddings.ts";
import { kindsOf, openShop } from "../support/shop.ts";

const SAMPLES = process.env.FLOORWALKER_SAMPLES;
const SETS = ["hint3", "bitext", "clinc150"];

/** A turn has one route: the first of these that it shows any sign of. */
const SIGNS = {
  action: ["cannot_change"],
  order: ["order_form", "order"],
  policy: ["quote", "not_covered"],
  product: ["products", "no_products", "not_listed"],
  person: ["handoff"],
  smalltalk: ["help", "about", "closing"],
};

async function routeAll(shop, set) {
  const lines = readFileSync(join(SAMPLES, "utterances", `${set}.jsonl`), "utf8")
    .trim()
    .split("\n");
  const rows = [];
  for (const [index, line] of lines.entries()) {
    const row = JSON.parse(line);
    const kinds = kindsOf(await shop.shopper("192.0.2.1").ask(row.text));
    const taken = Object.keys(SIGNS).find((route) => SIGNS[route].some((sign) => kinds.includes(sign)));
    // The examples were added to with the odd rows in view, and without the even ones.
    rows.push({
      ...row,
      set,
      taken,
      isRight: row.accept.includes(taken),
      isHandedOff: kinds.includes("handoff"),
      isSetAside: index % 2 === 0,
    });
  }
  return rows;
}

const shareOf = (rows, field) => rows.filter((row) => row[field]).length / rows.length;

testBothWays("direct mode routes real shoppers' messages, and hands off those that need a person", async (hasModel) => {
  const shop = await openShop({ files: {}, paths: [join(DEMO_FOLDER, "exports")], hasModel });
  const rows = [];
  for (const set of SETS) rows.push(...(await routeAll(shop, set)));

  const needAPerson = rows.filter(({ route }) => route === "action" || route === "person");
  const figures = {
    overall: shareOf(rows, "isRight"),
    setAside: shareOf(
      rows.filter(({ isSetAside }) => isSetAside),
      "isRight",
    ),
    ...Object.fromEntries(
      SETS.map((name) => [
        name,
        shareOf(
          rows.filter(({ set }) => set === name),
          "isRight",
        ),
      ]),
    ),
    handedOff: shareOf(needAPerson, "isHandedOff"),
  };
  console.log("Routing", { hasModel, ...figures });

  // The targets are 90% and 80%, less two standard errors on this many messages.
  expect(figures.overall).toBeGreaterThanOrEqual(hasModel ? 0.873 : 0.764);
  expect(figures.handedOff).toBeGreaterThanOrEqual(hasModel ? 0.97 : 0.95);
});
