import type { Order } from "../../../tools/orders/records.ts";
import type { Config } from "../../shop/config-schema.ts";

const ADMIN_PATHS = {
  shopify: { byId: "/admin/orders/{id}", byNumber: "/admin/orders?query={number}" },
  woocommerce: {
    byId: "/wp-admin/post.php?post={id}&action=edit",
    byNumber: "/wp-admin/edit.php?post_type=shop_order&s={number}",
  },
};

/** The order's page in the store's own admin, or a search for it when the export gave no id. */
export function orderAdminUrl(order: Order, config: Config): string | null {
  const template = config.cases.orderUrl ?? defaultAdminTemplate(order, config.store.url);
  if (!template || (template.includes("{id}") && !order.platformId)) return null;
  return template
    .replaceAll("{id}", encodeURIComponent(order.platformId ?? ""))
    .replaceAll("{number}", encodeURIComponent(order.number.replace(/^#/, "")));
}

function defaultAdminTemplate({ platform, platformId }: Order, storeUrl: string | undefined): string | null {
  if (!platform || !storeUrl) return null;
  // WordPress can live in a folder. On Shopify a path is only a language or a market.
  const root = platform === "shopify" ? new URL(storeUrl).origin : storeUrl.replace(/\/$/, "");
  return root + ADMIN_PATHS[platform][platformId ? "byId" : "byNumber"];
}
