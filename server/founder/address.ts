// This server's own address. It never comes from a request, since whoever sends one chooses its Host header.

import type { Shop } from "../shop/open.ts";
import { readSettings } from "../shop/settings.ts";

/** `publicUrl`, or else the last address served, with no slash at its end. */
export async function serverAddress(shop: Shop): Promise<string | undefined> {
  const address = shop.config.publicUrl ?? (await readSettings(shop.state.db)).servedAt;
  return address?.replace(/\/$/, "");
}

export function tagFor(address: string): string {
  return `<script async src="${address}/widget.js"></script>`;
}
