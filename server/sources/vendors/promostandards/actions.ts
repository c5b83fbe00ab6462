// Every action that the client can send. A supplier's password also places purchase orders, and the standard has no
// read-only scope, so this closed list is what keeps Floorwalker to reading.

import type { SupplierEntry } from "../../../config/source-schema.ts";

export interface Action {
  /** The SOAP action. The body's element is this name, capitalised, plus "Request". */
  name: `get${string}`;
  endpoint: keyof SupplierEntry["endpoints"];
  version: string;
  /** The namespace, under http://www.promostandards.org/WSDL/. */
  path: string;
  /** After wsVersion, id and password, in the schema's order. */
  fields: readonly string[];
  /** Those in the service's own namespace. The rest are in its SharedObjects. */
  ownFields?: readonly string[];
}

const PRODUCT_DATA = { endpoint: "productData", version: "2.0.0", path: "ProductDataService/2.0.0/" } as const;
const PRICING = { endpoint: "pricing", version: "1.0.0", path: "PricingAndConfiguration/1.0.0/" } as const;
const LOCALE = ["localizationCountry", "localizationLanguage"];
const STATUS_QUERY = ["queryType", "referenceNumber", "statusTimeStamp"];
const SHIPMENT_QUERY = ["queryType", "referenceNumber", "shipmentDateTimeStamp"];

export const ACTIONS = {
  sellable: { ...PRODUCT_DATA, name: "getProductSellable", fields: ["isSellable"] },
  modified: { ...PRODUCT_DATA, name: "getProductDateModified", fields: ["changeTimeStamp"] },
  product: { ...PRODUCT_DATA, name: "getProduct", fields: [...LOCALE, "productId"] },
  fobPoints: { ...PRICING, name: "getFobPoints", fields: ["productId", ...LOCALE] },
  pricing: {
    ...PRICING,
    name: "getConfigurationAndPricing",
    fields: ["productId", "currency", "fobId", "priceType", ...LOCALE, "configurationType"],
  },
  inventory: {
    name: "getInventoryLevels",
    endpoint: "inventory",
    version: "2.0.0",
    path: "Inventory/2.0.0/",
    fields: ["productId"],
  },
  media: {
    name: "getMediaContent",
    endpoint: "media",
    version: "1.1.0",
    // Version 1.1.0 kept the earlier namespace.
    path: "MediaService/1.0.0/",
    fields: ["mediaType", "productId"],
  },
  "status 1.0.0": {
    name: "getOrderStatusDetails",
    endpoint: "orderStatus",
    version: "1.0.0",
    path: "OrderStatusService/1.0.0/",
    fields: STATUS_QUERY,
    ownFields: ["wsVersion", "id", "password", ...STATUS_QUERY],
  },
  "status 2.0.0": {
    name: "getOrderStatus",
    endpoint: "orderStatus",
    version: "2.0.0",
    path: "OrderStatus/2.0.0/",
    fields: [...STATUS_QUERY, "returnIssueDetailType", "returnProductDetail"],
  },
  "shipments 1.0.0": {
    name: "getOrderShipmentNotification",
    endpoint: "shipments",
    version: "1.0.0",
    path: "OrderShipmentNotificationService/1.0.0/",
    fields: SHIPMENT_QUERY,
    ownFields: SHIPMENT_QUERY,
  },
  "shipments 2.0.0": {
    name: "getOrderShipmentNotification",
    endpoint: "shipments",
    version: "2.0.0",
    path: "OrderShipmentNotificationService/2.0.0/",
    fields: ["queryType", "referenceNumber", "shipmentDateTimestamp"],
  },
} as const satisfies Record<string, Action>;

export type ActionKey = keyof typeof ACTIONS;
