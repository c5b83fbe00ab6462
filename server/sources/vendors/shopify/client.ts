// The only way to Shopify's Admin API. It sends nothing but the queries of queries.ts, and it will not work with a
// credential that could do more than read.

import { z } from "zod";
import { nameCredential } from "../../../config/connectors.ts";
import type { ShopifyEntry } from "../../../config/source-schema.ts";
import { InputError } from "../../../errors.ts";
import { hasCode } from "../../errors.ts";
import { type Reply, serverTime } from "../../request.ts";
import { type Credentials, parseReply, readJsonBody, send } from "../send.ts";
import { API_VERSION, PAGE_SIZES, QUERIES, type QueryName } from "./queries.ts";

const READ_SCOPE = /^(?:unauthenticated_|customer_)?read_/;
const MAX_THROTTLES = 10;
const MAX_REFILL_MS = 60_000;

const shopJson = z.object({
  currentAppInstallation: z.object({ accessScopes: z.array(z.object({ handle: z.string() })) }),
  shop: z.object({ currencyCode: z.string(), primaryDomain: z.object({ url: z.string() }) }),
});

const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });

interface Connection<Node> {
  pageInfo: z.infer<typeof pageInfo>;
  nodes: Node[];
}

export function connectionSchema<Node>(node: z.ZodType<Node>): z.ZodType<Connection<Node>> {
  return z.object({ pageInfo, nodes: z.array(node) });
}

export interface Admin {
  /** A refusal's code is Shopify's own, such as ACCESS_DENIED, in lower case. */
  query<Data>(name: QueryName, schema: z.ZodType<Data>, variables?: object): Promise<Data>;
  scopes: string[];
  currency: string;
  /** The storefront's address. */
  site: string;
  /** By Shopify's clock. */
  connectedAt: number;
}

export async function connectShopify(entry: ShopifyEntry, credentials: Credentials): Promise<Admin> {
  const url = new URL(`/admin/api/${API_VERSION}/graphql.json`, entry.shop);
  let token = await getToken(entry, credentials);
  let repliedAt = 0;

  async function post(name: QueryName, variables: object, mayRenew = true): Promise<Reply> {
    if (Date.now() >= token.renewAt) token = await getToken(entry, credentials);
    const headers = { "content-type": "application/json", "x-shopify-access-token": token.value };
    const body = JSON.stringify({ query: QUERIES[name], variables });
    const reply = await send(url, { method: "POST", headers, body }, credentials);
    if (reply.status !== 401 || !mayRenew) return reply;
    token.renewAt = 0;
    return post(name, variables, false);
  }

  async function query<Data>(name: QueryName, schema: z.ZodType<Data>, variables = {}): Promise<Data> {
    for (let throttles = 0; ; throttles++) {
      const reply = await post(name, variables);
      const { data: body } = graphqlReply.safeParse(readJsonBody(reply));
      if (reply.status !== 200 || !body) throw httpFault(reply.status);
      repliedAt = serverTime(reply);
      // An error can come beside part of the data, which must not be taken for all of it.
      const [error] = body.errors ?? [];
      if (!error) return parseReply(schema, body.data, "Shopify");
      const code = error.extensions?.code?.toLowerCase() ?? "refused";
      if (code !== "throttled" || throttles === MAX_THROTTLES) {
        throw new InputError(code, `Shopify refused: ${error.message.replace(/\.?$/, ".")}`);
      }
      await credentials.wait(Math.min(refillMs(body), MAX_REFILL_MS));
    }
  }

  const { currentAppInstallation, shop } = await query("shop", shopJson);
  const scopes = currentAppInstallation.accessScopes.map(({ handle }) => handle);
  const beyondReading = scopes.filter((scope) => !READ_SCOPE.test(scope));
  if (beyondReading.length > 0) throw writeScopeError(beyondReading);
  return { query, scopes, currency: shop.currencyCode, site: shop.primaryDomain.url, connectedAt: repliedAt };
}

function writeScopeError(scopes: string[]): InputError {
  return new InputError(
    "write_scope",
    `This credential can change the store (${scopes.join(", ")}), so Floorwalker will not use it. ` +
      "Give it an app of its own, with only read_products, read_orders, read_legal_policies and read_online_store_pages.",
  );
}

const RENEW_EARLY_MS = 60_000;
const grant = z.object({ access_token: z.string().min(1), expires_in: z.number().optional() });

interface Token {
  value: string;
  renewAt: number;
}

/** The access token: a fixed one from an older app, or a short-lived one for a Dev Dashboard app's id and secret. */
async function getToken(entry: ShopifyEntry, credentials: Credentials): Promise<Token> {
  if (credentials.has(entry, "ACCESS_TOKEN")) {
    return { value: credentials.secret(entry, "ACCESS_TOKEN"), renewAt: Number.POSITIVE_INFINITY };
  }
  const body = JSON.stringify({
    grant_type: "client_credentials",
    client_id: credentials.secret(entry, "CLIENT_ID"),
    client_secret: credentials.secret(entry, "CLIENT_SECRET"),
  });
  const headers = { "content-type": "application/json", accept: "application/json" };
  const url = new URL("/admin/oauth/access_token", entry.shop);
  const reply = await send(url, { method: "POST", headers, body }, credentials);
  const { data } = grant.safeParse(readJsonBody(reply));
  if (!data) {
    throw new InputError("bad_credential", `Shopify gave no access token (${reply.status}). ${advise(reply, entry)}`);
  }
  const lifeMs = (data.expires_in ?? Number.POSITIVE_INFINITY) * 1000;
  return { value: credentials.hide(data.access_token), renewAt: Date.now() + lifeMs - RENEW_EARLY_MS };
}

/** The reason may come as JSON or as a page. */
function advise({ status, bytes }: Reply, entry: ShopifyEntry): string {
  if (bytes.includes("shop_not_permitted")) return "The app and the store must be in one organization.";
  if (bytes.includes("app_not_installed")) return "Install the app on this store, from the Dev Dashboard.";
  if (status === 404) return "Check the shop's name.";
  if (status === 429 || status >= 500) return "The fault is at Shopify, and should pass.";
  return `Check ${nameCredential(entry, "CLIENT_ID")} and ${nameCredential(entry, "CLIENT_SECRET")} against the app's Settings in the Dev Dashboard.`;
}

// Shopify's refusals, in terms of what the merchant can do. Most come with HTTP 200.

const throttleStatus = z.object({ currentlyAvailable: z.number(), restoreRate: z.number().positive() });

const graphqlReply = z.object({
  data: z.unknown().optional(),
  errors: z
    .array(z.object({ message: z.string(), extensions: z.object({ code: z.string().optional() }).optional() }))
    .optional(),
  extensions: z
    .object({ cost: z.object({ requestedQueryCost: z.number(), throttleStatus }).optional().catch(undefined) })
    .optional(),
});
type GraphqlReply = z.infer<typeof graphqlReply>;

const BY_STATUS = new Map([
  [401, "It does not accept the access token. Check the credential, and that the app is still installed."],
  [402, "The store is frozen until its bill is paid."],
  [403, "Check that the app's IP allowlist, if it has one, includes this server."],
  [404, "Check the shop's name."],
  [423, "The store is locked. Ask Shopify's support why."],
]);

function httpFault(status: number): InputError {
  const advice = BY_STATUS.get(status) ?? "That is not the reply of a working Admin API. It may pass.";
  return new InputError(status === 401 ? "bad_credential" : "refused", `Shopify answered ${status}. ${advice}`);
}

/** How long until the bucket holds enough for this query. */
function refillMs({ extensions }: GraphqlReply): number {
  if (!extensions?.cost) return 1000;
  const { requestedQueryCost, throttleStatus: bucket } = extensions.cost;
  return Math.max(100, Math.ceil(((requestedQueryCost - bucket.currentlyAvailable) / bucket.restoreRate) * 1000));
}

interface ListVariables {
  /** Only what has changed since then. */
  since?: string;
  /** For a list inside a node. */
  id?: string;
  after?: string | null;
  [other: string]: unknown;
}

/** Turns the pages of a GraphQL connection. */
export async function* listNodes<Node>(
  admin: Admin,
  name: keyof typeof PAGE_SIZES,
  node: z.ZodType<Node>,
  { since, after = null, ...others }: ListVariables = {},
): AsyncGenerator<Node> {
  const variables = { ...others, filter: since && `updated_at:>='${since}'` };
  const listed = z.object({ list: connectionSchema(node) });
  const schema = others.id ? z.object({ owner: listed }).transform(({ owner }) => owner) : listed;
  let first = PAGE_SIZES[name];
  const cursors = new Set([null, after]);
  while (true) {
    const page = await admin.query(name, schema, { ...variables, first, after }).catch((error: unknown) => {
      if (!hasCode(error, "max_cost_exceeded") || first === 1) throw error;
      first = Math.floor(first / 2);
    });
    if (!page) continue;
    yield* page.list.nodes;
    if (!page.list.pageInfo.hasNextPage) return;
    after = page.list.pageInfo.endCursor;
    if (cursors.has(after)) throw new InputError("cut_short", "Shopify has more pages, but gave no way to the next.");
    cursors.add(after);
  }
}

/** The whole of a list that came inside a node. */
export async function readWholeList<Node>(
  admin: Admin,
  name: "variants" | "lineItems",
  node: z.ZodType<Node>,
  { id, start }: { id: string; start: Connection<Node> },
): Promise<Node[]> {
  const nodes = [...start.nodes];
  if (!start.pageInfo.hasNextPage) return nodes;
  for await (const more of listNodes(admin, name, node, { id, after: start.pageInfo.endCursor })) nodes.push(more);
  return nodes;
}

/** The number in "gid://shopify/Order/123", by which the admin and the cart know a record. */
export function toNumericId(globalId: string): string {
  return globalId.slice(globalId.lastIndexOf("/") + 1);
}
