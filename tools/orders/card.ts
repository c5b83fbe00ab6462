import type { OrderCard } from "../parts.ts";
import { webAddress } from "../store.ts";
import type { LoadedOrder } from "./records.ts";

export function toOrderCard(order: LoadedOrder): OrderCard {
  return {
    number: order.number,
    status: order.status,
    statusText: order.statusText ?? undefined,
    placedAt: order.placedAt,
    shippedAt: order.shippedAt ?? undefined,
    deliveredAt: order.deliveredAt ?? undefined,
    items: order.items,
    shipments: order.shipments.map((shipment) => ({ ...shipment, url: webAddress(shipment.url, null) })),
    asOf: order.asOf,
  };
}
