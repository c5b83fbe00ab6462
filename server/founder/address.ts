// This server's own address. It never comes from a request, since whoever sends one chooses its Host header.

import type { Shop } from "../shop/open.ts";
import { readSettings } from "../shop/settings.ts";

/** `publicUrl`, or else the address that the founder gave, or else the last one served. No slash ends it. */
export async function serverAddress(shop: Shop): Promise<string | undefined> {
  if (shop.config.publicUrl) return shop.config.publicUrl.replace(/\/$/, "");
  const { reachedAt, servedAt } = await readSettings(shop.state.db);
  return reachedAt ?? servedAt;
}

export function tagFor(address: string): string {
  return `<script async src="${address}/widget.js"></script>`;
}
