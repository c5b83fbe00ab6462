// This server's own address. It never comes from a request, since whoever sends one chooses its Host header.

import type { Shop } from "../shop/open.ts";
import { readSettings } from "../shop/settings.ts";
import type { StateDb } from "../state/open.ts";

/** `publicUrl`, or else the address that the founder gave, or else the last one served. No slash ends it. */
export async function serverAddress(shop: Shop, db: StateDb = shop.state.db): Promise<string | undefined> {
  if (shop.config.publicUrl) return shop.config.publicUrl.replace(/\/$/, "");
  const { reachedAt, servedAt } = await readSettings(db);
  return reachedAt ?? servedAt;
}

/** The address of a console page, if the server's own is known. */
export async function consoleUrl(shop: Shop, db: StateDb, path = ""): Promise<string | undefined> {
  const address = await serverAddress(shop, db);
  return address && `${address}/console${path}`;
}

export function scriptTag(address: string): string {
  return `<script async src="${address}/widget.js"></script>`;
}
