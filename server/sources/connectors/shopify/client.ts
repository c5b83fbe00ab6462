// The only way to Shopify's Admin API. It sends nothing but the queries of queries.ts, and it will not work with a
// credential that could do more than read.

import { z } from "zod";
import type { ShopifyEntry } from "../../../config/source-schema.ts";
import { InputError } from "../../../errors.ts";
import { type Reply, timeOf } from "../../request.ts";
import type { Access } from "../../sync/access.ts";
import { jsonOf, parseReply } from "../replies.ts";
import { send } from "../send.ts";
import { graphqlReply, httpFault, queryFault, refillMs } from "./faults.ts";
import { API_VERSION, QUERIES, type QueryName } from "./queries.ts";
import { getToken } from "./token.ts";

const READ_SCOPE = /^(?:unauthenticated_|customer_)?read_/;
const MAX_THROTTLES = 10;
const MAX_REFILL_MS = 60_000;

const shopJson = z.object({
  currentAppInstallation: z.object({ accessScopes: z.array(z.object({ handle: z.string() })) }),
  shop: z.object({ currencyCode: z.string(), primaryDomain: z.object({ url: z.string() }) }),
});

export interface Admin {
  query<Data>(name: QueryName, schema: z.ZodType<Data>, variables?: object): Promise<Data>;
  scopes: string[];
  currency: string;
  /** The storefront's address. */
  site: string;
  /** By Shopify's clock. */
  connectedAt: number;
}

export async function connect(entry: ShopifyEntry, access: Access): Promise<Admin> {
  const url = new URL(`/admin/api/${API_VERSION}/graphql.json`, entry.shop);
  let token = await getToken(entry, access);
  let repliedAt = 0;

  async function post(name: QueryName, variables: object, mayRenew = true): Promise<Reply> {
    if (Date.now() >= token.renewAt) token = await getToken(entry, access);
    const headers = { "content-type": "application/json", "x-shopify-access-token": token.value };
    const body = JSON.stringify({ query: QUERIES[name], variables });
    const reply = await send(url, { method: "POST", headers, body }, access);
    if (reply.status !== 401 || !mayRenew) return reply;
    token.renewAt = 0;
    return post(name, variables, false);
  }

  async function query<Data>(name: QueryName, schema: z.ZodType<Data>, variables = {}): Promise<Data> {
    for (let throttles = 0; ; throttles++) {
      const reply = await post(name, variables);
      const { data: body } = graphqlReply.safeParse(jsonOf(reply));
      if (reply.status !== 200 || !body) throw httpFault(reply.status);
      repliedAt = timeOf(reply);
      // An error can come beside part of the data, which must not be taken for all of it.
      const fault = queryFault(body);
      if (!fault) return parseReply(schema, body.data, "Shopify");
      if (fault.code !== "throttled" || throttles === MAX_THROTTLES) throw fault;
      await access.wait(Math.min(refillMs(body), MAX_REFILL_MS));
    }
  }

  const { currentAppInstallation, shop } = await query("shop", shopJson);
  const scopes = currentAppInstallation.accessScopes.map(({ handle }) => handle);
  const beyondReading = scopes.filter((scope) => !READ_SCOPE.test(scope));
  if (beyondReading.length > 0) throw canWrite(beyondReading);
  return { query, scopes, currency: shop.currencyCode, site: shop.primaryDomain.url, connectedAt: repliedAt };
}

function canWrite(scopes: string[]): InputError {
  return new InputError(
    "write_scope",
    `This credential can change the store (${scopes.join(", ")}), so Floorwalker will not use it. ` +
      "Give it an app of its own, with only read_products, read_orders, read_legal_policies and read_online_store_pages.",
  );
}
