// WooCommerce's policy pages need no key, so the site's own reader has them.

import { z } from "zod";
import type { WooEntry } from "../../../config/source-schema.ts";
import { pluralize } from "../../../format.ts";
import type { Entry } from "../../entries.ts";
import { timeOf } from "../../request.ts";
import type { Access } from "../../sync/access.ts";
import { ordersSince, type Pass, resumeFrom } from "../../sync/pass.ts";
import { followCatalog } from "../catalog.ts";
import { parseReply } from "../replies.ts";
import { connect, type Get } from "./client.ts";
import { wooOrders } from "./orders.ts";
import { totalOf } from "./paging.ts";
import { wooCatalog } from "./products.ts";

type Part = "products" | "orders";

export async function* readWooCommerce(entry: WooEntry, part: Part, pass: Pass): AsyncGenerator<Entry> {
  const { get, currency, connectedAt } = await pass.access.once(entry, () => open(entry, pass.access));
  if (part === "products") yield* followCatalog(wooCatalog(get, currency), pass);
  else yield* wooOrders(get, ordersSince(pass, entry.orderDays), pass.store);
  resumeFrom(pass, connectedAt);
}

export async function checkWooCommerce(entry: WooEntry, part: Part, access: Access): Promise<string> {
  const { get } = await access.once(entry, () => open(entry, access));
  const total = totalOf(await get(`wc/v3/${part}`, { per_page: "1", _fields: "id" }));
  if (part === "orders") return `The key sees ${pluralize(total, "order")}, with their emails.`;
  return `The key sees ${pluralize(total, "product")}. WooCommerce does not say if a key can write, so check that its permission is Read.`;
}

async function open(entry: WooEntry, access: Access): Promise<{ get: Get; currency: string; connectedAt: number }> {
  const get = connect(entry, access);
  const reply = await get("wc/v3/data/currencies/current");
  const { code } = parseReply(z.object({ code: z.string() }), reply.json, "WooCommerce");
  return { get, currency: code, connectedAt: timeOf(reply) };
}
