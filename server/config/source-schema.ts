// `sources`: what the worker keeps fresh. No key here takes a secret: `env` only names the variables that hold them.

import { z } from "zod";
import type { Sealed } from "./sealing.ts";
import { currencyCode, httpUrl, nonEmptyText } from "./values.ts";

const LOOPBACK = /^(?:localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;
const SHOPIFY_NAME =
  /^(?:https:\/\/)?(?:admin\.shopify\.com\/store\/([\w-]+).*|([\w-]+)(?:\.myshopify\.com(?:\/.*)?)?)$/i;
const NO_PASSWORD = "an address cannot hold a user name or password";

const isLocal = (url: string): boolean => URL.canParse(url) && LOOPBACK.test(new URL(url).hostname);
const hasNoPassword = (url: string): boolean => !/^https?:\/\/[^/?#]*@/i.test(url);

const location = nonEmptyText
  .refine(hasNoPassword, NO_PASSWORD)
  .refine((path) => !/^https?:\/\//i.test(path) || URL.canParse(path), "expected a path or an address");

/** Somewhere that a credential is sent. */
export const secureUrl = httpUrl
  .refine(hasNoPassword, NO_PASSWORD)
  .refine((url) => /^https:/i.test(url) || isLocal(url), "expected https://, since a credential is sent there");

const shopifyOrigin = nonEmptyText.transform((shop, context) => {
  if (isLocal(shop)) return new URL(shop).origin;
  const [, inAdmin, name = inAdmin] = SHOPIFY_NAME.exec(shop) ?? [];
  if (name) return `https://${name.toLowerCase()}.myshopify.com`;
  context.addIssue("expected NAME.myshopify.com, which Shopify shows under Settings > Domains");
  return z.NEVER;
});

const prefix = nonEmptyText.regex(/^[A-Z][A-Z\d_]*$/, "expected the start of a variable's name, such as ACME");
const orderDays = z.int().min(1).max(3650).default(60);
const parts = {
  products: z.boolean().default(true),
  orders: z.boolean().default(true),
  pages: z.boolean().default(true),
};

const file = z.strictObject({
  type: z.literal("file"),
  path: location,
  columns: z.record(nonEmptyText, nonEmptyText).optional(),
});

/** For a store in a folder of its site, whose address would otherwise be taken for one page. */
const site = z.strictObject({ type: z.literal("site"), url: httpUrl.refine(hasNoPassword, NO_PASSWORD) });

const shopify = z.strictObject({
  type: z.literal("shopify"),
  shop: shopifyOrigin,
  env: prefix.default("SHOPIFY"),
  orderDays,
  ...parts,
});

const woocommerce = z.strictObject({
  type: z.literal("woocommerce"),
  url: secureUrl,
  env: prefix.default("WOOCOMMERCE"),
  keyInQuery: z.boolean().default(false),
  orderDays,
  ...parts,
});

const version = z.enum(["1.0.0", "2.0.0"]);
const endpoint = secureUrl.optional();

const promostandards = z
  .strictObject({
    type: z.literal("promostandards"),
    name: nonEmptyText,
    env: prefix.default("PROMOSTANDARDS"),
    endpoints: z.strictObject({
      productData: endpoint,
      pricing: endpoint,
      inventory: endpoint,
      media: endpoint,
      orderStatus: endpoint,
      shipments: endpoint,
    }),
    versions: z
      .strictObject({ orderStatus: version.default("2.0.0"), shipments: version.default("1.0.0") })
      .prefault({}),
    // Unquoted, YAML reads 0770 as 770 and 194E1 as 1940.
    products: z.array(z.string("expected an id in quotes").trim().min(1).max(64)).min(1).optional(),
    productUrl: nonEmptyText.includes("{id}", "expected an address with {id} in it").optional(),
    purchaseOrder: nonEmptyText
      .regex(/\{(?:number|digits)\}/, "expected a pattern with {number} or {digits} in it")
      .optional(),
    currency: currencyCode.default("USD"),
    requestsPerSecond: z.number().min(0.1).max(1000).default(2),
    orderDays,
  })
  .refine(({ endpoints }) => endpoints.productData || endpoints.orderStatus || endpoints.shipments, {
    path: ["endpoints"],
    error: "expected at least one of productData, orderStatus and shipments",
  });

const typedSource = z.discriminatedUnion("type", [file, site, shopify, woocommerce, promostandards], {
  error: "expected a path, an address, or a type of file, site, shopify, woocommerce or promostandards",
});

// Only the console gives an entry `sealed` credentials. One that it added has no `env`, so no variable is sent to it.
export type ShopifyEntry = z.infer<typeof shopify> & Sealed;
export type WooEntry = z.infer<typeof woocommerce> & Sealed;
export type SupplierEntry = z.infer<typeof promostandards> & Sealed;
export type ConnectorEntry = ShopifyEntry | WooEntry | SupplierEntry;
export type SourceEntry = string | z.infer<typeof file | typeof site> | ConnectorEntry;

export const connectorSchemas = { shopify, woocommerce, promostandards };

// A union would say only that neither form fits, and not which key on which line is wrong.
export const sourceEntry = z.unknown().transform((value, context): SourceEntry => {
  const parsed = (typeof value === "string" ? location : typedSource).safeParse(value);
  if (parsed.success) return parsed.data;
  for (const issue of parsed.error.issues) context.addIssue({ ...issue });
  return z.NEVER;
});
