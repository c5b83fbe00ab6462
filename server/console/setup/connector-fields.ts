// Each connector's form, and how its fields become an entry under `sources`. A field's name is its path in the entry.

import { type ConnectorEntry, connectorSchemas } from "../../config/source-schema.ts";
import type { Fields } from "../ui/context.ts";
import { parseForm } from "../ui/requests.ts";

export type ConnectorType = ConnectorEntry["type"];

export interface ConnectorField {
  name: string;
  label: string;
  hint?: string;
  /** An `address` is somewhere that the credentials are sent. */
  kind?: "address" | "tick" | "list";
  initial?: string;
}

const VERSIONS = "1.0.0 or 2.0.0.";
const NO_SERVICE = "Give the address of Product Data, or of an order service.";

const PARTS: ConnectorField[] = [
  { name: "products", label: "Read products", kind: "tick", initial: "yes" },
  { name: "orders", label: "Read orders", kind: "tick", initial: "yes" },
  { name: "pages", label: "Read policy pages", kind: "tick", initial: "yes" },
];

export const CONNECTORS: Record<ConnectorType, { title: string; help: string; fields: ConnectorField[] }> = {
  shopify: {
    title: "Shopify",
    help:
      "In Shopify's Dev Dashboard, make an app with only the scopes read_products, read_orders, read_legal_policies and " +
      "read_online_store_pages. Switch on protected customer data for it, release it, and install it on your store.",
    fields: [
      { name: "shop", label: "Shop", hint: "NAME.myshopify.com, as under Settings > Domains.", kind: "address" },
      ...PARTS,
    ],
  },
  woocommerce: {
    title: "WooCommerce",
    help: "Under WooCommerce > Settings > Advanced > REST API, make a key with the permission Read.",
    fields: [
      { name: "url", label: "Store's address", kind: "address" },
      ...PARTS,
      { name: "keyInQuery", label: "Send the key in the address, if the host drops its header", kind: "tick" },
    ],
  },
  promostandards: {
    title: "a PromoStandards supplier",
    help: "Ask the supplier for its services' addresses, and for a password that cannot place orders. Leave out any service that it lacks.",
    fields: [
      { name: "name", label: "Supplier's name" },
      { name: "endpoints.productData", label: "Product Data 2.0.0", kind: "address" },
      { name: "endpoints.pricing", label: "Pricing and Configuration 1.0.0", kind: "address" },
      { name: "endpoints.inventory", label: "Inventory 2.0.0", kind: "address" },
      { name: "endpoints.media", label: "Media Content 1.1.0", kind: "address" },
      { name: "endpoints.orderStatus", label: "Order Status", kind: "address" },
      { name: "versions.orderStatus", label: "Order Status version", hint: VERSIONS, initial: "2.0.0" },
      { name: "endpoints.shipments", label: "Order Shipment Notification", kind: "address" },
      { name: "versions.shipments", label: "Order Shipment Notification version", hint: VERSIONS, initial: "1.0.0" },
      {
        name: "products",
        label: "Product IDs",
        hint: "With commas between. If empty, all that it sells.",
        kind: "list",
      },
      { name: "productUrl", label: "A product's page on your site", hint: "Such as https://shop.example.com/p/{id}." },
      {
        name: "purchaseOrder",
        label: "Your purchase orders' numbers",
        hint: "With PO-{number}, order #1042 is PO-1042.",
      },
      { name: "currency", label: "Currency", initial: "USD" },
    ],
  },
};

export const CONNECTOR_TYPES = Object.keys(CONNECTORS) as ConnectorType[];

export function toFields(type: ConnectorType, entry: ConnectorEntry | undefined): Fields {
  const toText = ({ name, kind, initial }: ConnectorField): string | undefined => {
    if (!entry) return initial;
    const value = name.split(".").reduce<unknown>((within, key) => Reflect.get(within as object, key), entry);
    if (kind === "tick") return value ? "yes" : undefined;
    return Array.isArray(value) ? value.join(", ") : (value as string | undefined);
  };
  return Object.fromEntries(CONNECTORS[type].fields.map((field) => [field.name, toText(field)]));
}

function toValue({ name, kind }: ConnectorField, text: string | undefined): unknown {
  if (kind === "tick") return text !== undefined;
  if (kind === "list") return text?.split(/[,\n]/).filter((id) => id.trim());
  // Shopify's own rule takes a bare name.
  if (kind !== "address" || name === "shop" || !text) return text;
  // A store's address needs no query, and one that is pasted from elsewhere may hold the key, which must not be stored.
  const address = name === "url" ? text.replace(/[?#].*/, "") : text;
  return address.includes("://") ? address : `https://${address}`;
}

/** By the rules of floorwalker.yaml. It has no `env`, so that no variable's secret is sent to a typed address. */
export function toEntry(type: ConnectorType, typed: Fields): ConnectorEntry {
  const { fields } = CONNECTORS[type];
  const given: Record<string, unknown> = { type };
  for (const field of fields) {
    const [key = "", inner] = field.name.split(".");
    const value = toValue(field, typed[field.name]);
    given[key] = inner ? { ...(given[key] as object), [inner]: value } : value;
  }
  const labels = Object.fromEntries(fields.map(({ name, label }) => [name, label]));
  return { ...parseForm<ConnectorEntry>(connectorSchemas[type], labels, given, NO_SERVICE), env: "" };
}
