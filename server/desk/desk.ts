import type { Environment } from "../shop/environment.ts";
import type { Shop } from "../shop/open.ts";

export interface Desk {
  shop: Shop;
}

export function openDesk(shop: Shop, _environment: Environment): Desk {
  return { shop };
}
