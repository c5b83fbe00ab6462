// Turns the pages of a WooCommerce list, and refuses one that does not add up.

import { z } from "zod";
import { InputError } from "../../../errors.ts";
import type { Reply } from "../../request.ts";
import { cutShort } from "../catalog.ts";
import { parseReply } from "../replies.ts";
import type { Get, Route } from "./client.ts";

const PAGE_SIZE = 100;
const rowsJson = z.array(z.looseObject({ id: z.int() }));
export type Row = z.infer<typeof rowsJson>[number];

export async function* rowsOf(get: Get, route: Route, query: Record<string, string>): AsyncGenerator<Row> {
  const seen = new Set<number>();
  let total = 0;
  // By id, since a row that changes meanwhile would move in any other order.
  const order = { orderby: "id", order: "asc", per_page: String(PAGE_SIZE) };
  for (let page = 1; page === 1 || seen.size < total; page++) {
    const reply = await get(route, { ...query, ...order, page: String(page) });
    if (totalOf(reply) < total) throw shifted();
    total = totalOf(reply);
    const rows = parseReply(rowsJson, reply.json, "WooCommerce").filter(({ id }) => !seen.has(id));
    for (const { id } of rows) seen.add(id);
    yield* rows;
    if (rows.length === 0 && seen.size < total) throw cutShort(seen.size, total);
  }
}

export function totalOf({ headers }: Reply): number {
  const total = headers.get("x-wp-total") ?? "";
  if (/^\d+$/.test(total)) return Number(total);
  throw new InputError(
    "no_total",
    "The site's reply lacks the X-WP-Total header, so a whole list cannot be told from part of one. " +
      "Have its cache or firewall pass that header on.",
  );
}

/** Its clock is exclusive and in whole seconds, which the cursor's overlap allows for. */
export function changedSince(time: string | undefined): Record<string, string> {
  return time ? { modified_after: time.replace("Z", ""), dates_are_gmt: "true" } : {};
}

/** Every later row has moved up a place, and one of them onto a page that was already read. */
function shifted(): InputError {
  return new InputError("cut_short", "A record was deleted while the list was being read, so it will be read again.");
}
