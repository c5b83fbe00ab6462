// Shopify's Admin API: tokens that expire, cursors, a cost limit and a leaky bucket. It executes each query, by
// default against the small part of the schema below.

import { buildSchema, GraphQLError, graphql } from "graphql";
import { json, startServer } from "./server.ts";

const connection = (node) => `type ${node}Connection { pageInfo: PageInfo! nodes: [${node}!]! }`;
const PAGED = "first: Int, after: String";
const SCHEMA = buildSchema(`
  enum SortKey { ID UPDATED_AT }
  type PageInfo { hasNextPage: Boolean! endCursor: String }
  type Scope { handle: String! }  type Installation { accessScopes: [Scope!]! }
  type Link { url: String! }  type Preview { image: Link }  type Media { preview: Preview }
  type Policy { type: String! title: String! body: String! }
  type Shop { currencyCode: String! primaryDomain: Link! shopPolicies: [Policy!]! }
  type Option { name: String! value: String! }  type Item { tracked: Boolean! }  type Count { count: Int! }
  type Variant { id: ID! sku: String barcode: String price: String! compareAtPrice: String availableForSale: Boolean!
    inventoryQuantity: Int inventoryPolicy: String! inventoryItem: Item! selectedOptions: [Option!]!
    media(${PAGED}): MediaConnection! }
  type Product { id: ID! handle: String! title: String! descriptionHtml: String! vendor: String! productType: String!
    tags: [String!]! status: String! onlineStoreUrl: String featuredMedia: Media options: [Option!]!
    variants(${PAGED}): VariantConnection! }
  type Money { amount: String! currencyCode: String! }  type MoneyBag { shopMoney: Money! }
  type Attribute { key: String! value: String }
  type Line { title: String! variantTitle: String quantity: Int! currentQuantity: Int! customAttributes: [Attribute!]! }
  type Tracking { company: String number: String url: String }
  type Fulfillment { status: String! displayStatus: String createdAt: String! deliveredAt: String trackingInfo: [Tracking!]! }
  type Address { phone: String }
  type Order { id: ID! name: String! number: Int! confirmationNumber: String email: String phone: String test: Boolean!
    billingAddress: Address shippingAddress: Address processedAt: String! updatedAt: String! cancelledAt: String displayFinancialStatus: String
    displayFulfillmentStatus: String! totalPriceSet: MoneyBag! totalRefundedSet: MoneyBag!
    lineItems(${PAGED}): LineConnection! fulfillments: [Fulfillment!]! }
  type Page { handle: String! title: String! body: String! isPublished: Boolean! }
  ${["Media", "Variant", "Product", "Line", "Order", "Page"].map(connection).join("\n")}
  type Query { currentAppInstallation: Installation! shop: Shop! productsCount(limit: Int): Count
    product(id: ID!): Product order(id: ID!): Order pages(${PAGED}): PageConnection!
    products(${PAGED}, query: String, sortKey: SortKey): ProductConnection!
    orders(${PAGED}, query: String, sortKey: SortKey): OrderConnection! }`);

const LONG_AGO = "2026-12-01T09:00:00Z";
export const CREDENTIALS = { SHOPIFY_CLIENT_ID: "client-7f3a", SHOPIFY_CLIENT_SECRET: "shpss_not_a_real_secret" };
export const money = (amount) => ({ shopMoney: { amount, currencyCode: "CAD" } });

export function variant(number, fields = {}) {
  return {
    id: `gid://shopify/ProductVariant/${number}`,
    price: "12.50",
    availableForSale: true,
    inventoryQuantity: 4,
    inventoryPolicy: "DENY",
    inventoryItem: { tracked: true },
    selectedOptions: [{ value: "Default Title" }],
    ...fields,
  };
}

export function product(number, fields = {}) {
  const handle = fields.handle ?? `mug-${number}`;
  return {
    id: `gid://shopify/Product/${number}`,
    handle,
    title: `Mug ${number}`,
    descriptionHtml: "<p>Stoneware.</p>",
    vendor: "Kiln",
    productType: "Mugs",
    tags: [],
    status: "ACTIVE",
    onlineStoreUrl: `https://shop.example.com/products/${handle}`,
    options: [{ name: "Title" }],
    variants: [variant(number * 10_000)],
    updatedAt: LONG_AGO,
    ...fields,
  };
}

export function order(number, fields = {}) {
  return {
    id: `gid://shopify/Order/${number}000`,
    name: `#${number}`,
    number,
    email: "shopper@example.com",
    test: false,
    processedAt: LONG_AGO,
    updatedAt: LONG_AGO,
    displayFinancialStatus: "PAID",
    displayFulfillmentStatus: "UNFULFILLED",
    totalPriceSet: money("40.0"),
    totalRefundedSet: money("0.0"),
    lineItems: [{ title: "Mug 1", quantity: 2, currentQuantity: 2 }],
    fulfillments: [],
    ...fields,
  };
}

export async function startShopify(records = {}, schema = SCHEMA) {
  const store = {
    products: [],
    orders: [],
    pages: [],
    policies: [],
    scopes: ["read_products", "read_orders", "read_legal_policies", "read_online_store_pages"],
    tokens: new Set(["shpat_fixed"]),
    tokenSeconds: 86_399,
    withholds: [],
    /** A query costs its page size. */
    maxCost: 1000,
    bucket: Number.POSITIVE_INFINITY,
    /** Lists end early, as if that were all. */
    listsAtMost: Number.POSITIVE_INFINITY,
    ...records,
  };

  const paged =
    (all, shape = (node) => node) =>
    ({ first, after, query }) => {
      if (first > 250) throw new GraphQLError("first cannot exceed 250");
      const since = query && /^updated_at:>='(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)'$/.exec(query)[1];
      const matching = all.filter(({ updatedAt }) => !since || Date.parse(updatedAt) >= Date.parse(since));
      const from = after ? Number(atob(after)) : 0;
      const pageInfo = { hasNextPage: from + first < matching.length, endCursor: btoa(String(from + first)) };
      return { pageInfo, nodes: matching.slice(from, from + first).map(shape) };
    };
  const protectedField =
    (one, field, kind = field) =>
    () => {
      if (!store.withholds.includes(kind)) return one[field];
      throw new GraphQLError("This app is not approved to use that field.", { extensions: { code: "ACCESS_DENIED" } });
    };
  const asVariant = (one) => ({ ...one, media: paged(one.media ?? []) });
  const asProduct = (one) => ({ ...one, variants: paged(one.variants, asVariant) });
  const asOrder = (one) => ({
    ...one,
    email: protectedField(one, "email"),
    phone: protectedField(one, "phone"),
    billingAddress: protectedField(one, "billingAddress", "address"),
    shippingAddress: protectedField(one, "shippingAddress", "address"),
    lineItems: paged(one.lineItems, (line) => ({ customAttributes: [], ...line })),
  });
  const root = () => ({
    currentAppInstallation: { accessScopes: store.scopes.map((handle) => ({ handle })) },
    shop: { currencyCode: "CAD", primaryDomain: { url: "https://shop.example.com" }, shopPolicies: store.policies },
    productsCount: { count: store.products.length },
    products: paged(store.products.slice(0, store.listsAtMost), asProduct),
    product: ({ id }) => asProduct(store.products.find((one) => one.id === id)),
    orders: paged(store.orders, asOrder),
    order: ({ id }) => asOrder(store.orders.find((one) => one.id === id)),
    pages: paged(store.pages),
  });

  function grant(body) {
    const { grant_type, client_id, client_secret } = JSON.parse(body);
    const isOurs = client_id === CREDENTIALS.SHOPIFY_CLIENT_ID && client_secret === CREDENTIALS.SHOPIFY_CLIENT_SECRET;
    if (grant_type !== "client_credentials" || !isOurs) return json({ error: "invalid_client" }, 400);
    const access_token = `shpat_granted_${server.requests.length}`;
    store.tokens.add(access_token);
    return json({ access_token, scope: store.scopes.join(), expires_in: store.tokenSeconds });
  }

  const server = await startServer(async ({ url, headers, body }) => {
    if (url.pathname === "/admin/oauth/access_token") return grant(body);
    if (url.pathname !== "/admin/api/2026-10/graphql.json") return json({ errors: "Not Found" }, 404);
    if (!store.tokens.has(headers["x-shopify-access-token"])) return json({ errors: "Invalid access token" }, 401);
    const { query, variables } = JSON.parse(body);
    const requestedQueryCost = variables.first ?? 1;
    const throttleStatus = {
      maximumAvailable: 1000,
      currentlyAvailable: Math.min(store.bucket, 1000),
      restoreRate: 100,
    };
    const extensions = { cost: { requestedQueryCost, throttleStatus } };
    const refusal = (code) => json({ errors: [{ message: code, extensions: { code } }], extensions });
    if (requestedQueryCost > store.maxCost) return refusal("MAX_COST_EXCEEDED");
    if (requestedQueryCost > store.bucket) return refusal("THROTTLED");
    store.bucket -= requestedQueryCost;
    return json({
      ...(await graphql({ schema, source: query, variableValues: variables, rootValue: root() })),
      extensions,
    });
  });

  return Object.assign(server, {
    store,
    entry: { type: "shopify", shop: server.url },
    environment: CREDENTIALS,
    /** The bucket refills only while the client waits. */
    onWait(ms) {
      store.bucket += ms / 10;
    },
    operations: () => server.requests.map(({ body }) => /"query":"query (\w+)/.exec(body)?.[1] ?? "token"),
  });
}
