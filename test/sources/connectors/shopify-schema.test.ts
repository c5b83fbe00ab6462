// SHOPIFY_SCHEMA is Shopify's published Admin schema, which .ci/run takes from the package @shopify/dev-mcp.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { buildClientSchema, NoDeprecatedCustomRule, parse, specifiedRules, validate } from "graphql";
import { beforeAll, describe, expect, test } from "vitest";
import { API_VERSION, QUERIES } from "../../../server/sources/vendors/shopify/queries.ts";
import { order, product, startShopify, variant } from "./stand-ins/shopify.ts";
import { outcomesOf, range, syncedShop } from "./synced-shop.ts";

const { SHOPIFY_SCHEMA, FLOORWALKER_NO_SKIP } = process.env;

test("everything that can be sent to Shopify is one query, and never a mutation", () => {
  for (const source of Object.values(QUERIES)) {
    expect(parse(source).definitions.map(({ operation }) => operation)).toEqual(["query"]);
  }
});

describe.skipIf(!SHOPIFY_SCHEMA && !FLOORWALKER_NO_SKIP)("against the published schema", () => {
  const published = {};
  beforeAll(() => {
    expect(SHOPIFY_SCHEMA).toContain(API_VERSION);
    published.schema = buildClientSchema(JSON.parse(gunzipSync(readFileSync(SHOPIFY_SCHEMA)).toString()).data, {
      assumeValid: true,
    });
  });
  const faultsIn = (source) =>
    validate(published.schema, parse(source), [...specifiedRules, NoDeprecatedCustomRule]).map(String);

  test("every query is valid and uses nothing deprecated", () => {
    expect(Object.values(QUERIES).flatMap(faultsIn)).toEqual([]);
    expect(faultsIn(QUERIES.orders.replace("confirmationNumber", "confirmationCode"))).toHaveLength(1);
  });

  test("a sync works when that schema checks the variables and shapes the replies", async () => {
    const fulfillment = { status: "SUCCESS", createdAt: "2026-12-03T10:00:00Z", trackingInfo: [{ number: "A1" }] };
    const lineItems = range(26, (n) => ({ title: `Mug ${n}`, quantity: 1, currentQuantity: 1 }));
    const records = {
      products: [product(1, { variants: range(26, (n) => variant(n)) })],
      orders: [order(1, { lineItems, fulfillments: [fulfillment] })],
      policies: [{ type: "SHIPPING_POLICY", title: "Shipping", body: "<p>We ship on Mondays.</p>" }],
    };
    const shop = await syncedShop(await startShopify(records, published.schema));
    expect(outcomesOf(await shop.sync())).toEqual(["synced", "synced", "synced"]);
  });
});
