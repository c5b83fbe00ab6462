// A supplier's PromoStandards services. Replies are written as objects, and each service carries an error its own way.

import { startServer } from "./server.ts";

export const CREDENTIALS = { PROMOSTANDARDS_ID: "dist-4471", PROMOSTANDARDS_PASSWORD: "p<ss&word-not-real" };
const SERVICES = ["productData", "pricing", "inventory", "media", "orderStatus", "shipments"];

const escaped = (text) => String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export function xmlOf(value) {
  if (typeof value !== "object") return escaped(value);
  const elements = Object.entries(value).filter(([name, child]) => !name.startsWith("@") && child !== undefined);
  const element = (name, child) =>
    child === null ? `<${name} xsi:nil="true"/>` : `<${name}>${xmlOf(child)}</${name}>`;
  return elements.flatMap(([name, children]) => [children].flat().map((child) => element(name, child))).join("");
}

export function envelope(body, status = 200) {
  const namespaces =
    'xmlns:s="http://schemas.xmlsoap.org/soap/envelope/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"';
  return { status, body: `<?xml version="1.0"?><s:Envelope ${namespaces}><s:Body>${body}</s:Body></s:Envelope>` };
}

export function fieldIn(body, name) {
  const text = new RegExp(`<(?:s:)?${name}>([^<]*)<`, "i").exec(body)?.[1];
  return text?.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
}

function errorOf(action, version, code, description) {
  if (action === "getOrderStatusDetails") return { errorMessage: `${code}: ${description}` };
  if (version !== "2.0.0") return { ErrorMessage: { code, description } };
  return { ServiceMessageArray: { ServiceMessage: { code, description, severity: "Error" } } };
}

export const priceRows = (...steps) => ({
  PartPrice: steps.map(([minQuantity, price, more]) => ({
    minQuantity,
    price,
    discountCode: "C",
    priceUom: "EA",
    ...more,
  })),
});

export const stockOf = (partId, value, more = {}) => ({ partId, quantityAvailable: { Quantity: { value } }, ...more });

/** `parts` is what the pricing service says, and `stock` what the inventory service does. */
export function product(productId, { product: fields, ...rest } = {}) {
  const partId = `${productId}-NV`;
  return {
    product: {
      productId,
      productName: `Pen ${productId}`,
      description: ["Twist action.", "Black ink."],
      ProductPartArray: { ProductPart: { partId, ColorArray: { Color: { colorName: "Navy" } } } },
      FobPointArray: { FobPoint: { fobId: "1" } },
      ...fields,
    },
    parts: [{ partId, PartPriceArray: priceRows([100, "0.9540"], [500, "0.8100"]), partGroup: 1 }],
    stock: [stockOf(partId, "1200.0000")],
    ...rest,
  };
}

export async function startSupplier(records = {}) {
  /** An order is `{purchaseOrderNumber, details, shipped?, changedAt?}`. `refuses` has an error code for an action. */
  const store = { products: [], orders: [], refuses: {}, ...records };

  function answer(action, field) {
    const item = store.products.find(({ product }) => product.productId === field("productId"));
    const since = field("changeTimeStamp") ?? field("statusTimeStamp") ?? field("shipmentDateTimestamp");
    const isChanged = ({ changedAt }) => changedAt >= Date.parse(since);
    const orders = store.orders.filter((one) =>
      since ? isChanged(one) : one.purchaseOrderNumber === field("referenceNumber"),
    );
    const rows = (items) =>
      items.flatMap(({ product: { productId } }) => [
        { productId, partId: "a" },
        { productId, partId: "b" },
      ]);
    switch (action) {
      case "getProductSellable":
        return { ProductSellableArray: { ProductSellable: rows(store.products) } };
      case "getProductDateModified":
        return { ProductDateModifiedArray: { ProductDateModified: rows(store.products.filter(isChanged)) } };
      case "getProduct":
        return item ? { Product: item.product } : 130;
      case "getFobPoints":
        return { FobPointArray: { FobPoint: { fobId: "7" } } };
      case "getConfigurationAndPricing": {
        if (!item) return 400;
        if (item.isBlank && field("configurationType") !== "Blank") return 406;
        const usual = { PartArray: { Part: item.parts }, LocationArray: { Location: item.locations }, currency: "USD" };
        return { Configuration: { ...usual, priceType: field("priceType"), ...item.configuration } };
      }
      case "getInventoryLevels":
        return item?.stock ? { Inventory: { PartInventoryArray: { PartInventory: item.stock } } } : 600;
      case "getMediaContent":
        return { MediaContentArray: { MediaContent: item.media } };
      case "getOrderShipmentNotification": {
        const notices = orders.flatMap(({ purchaseOrderNumber, shipped }) =>
          shipped ? { purchaseOrderNumber, ...shipped } : [],
        );
        return notices.length > 0 ? { OrderShipmentNotificationArray: { OrderShipmentNotification: notices } } : 301;
      }
      case "getOrderStatus":
      case "getOrderStatusDetails": {
        const statusOf = ({ purchaseOrderNumber, details }) => ({
          purchaseOrderNumber,
          OrderStatusDetailArray: { OrderStatusDetail: details },
        });
        return { OrderStatusArray: { OrderStatus: orders.map(statusOf) } };
      }
      default:
        return 125;
    }
  }

  const server = await startServer(({ headers, body }) => {
    const action = JSON.parse(headers.soapaction);
    const field = (name) => fieldIn(body, name);
    const isKnown =
      field("id") === CREDENTIALS.PROMOSTANDARDS_ID && field("password") === CREDENTIALS.PROMOSTANDARDS_PASSWORD;
    const result = isKnown ? (store.refuses[action] ?? answer(action, field)) : 105;
    // Some servers quote the request that they refuse.
    const description = `Refused for ${field("id")} with ${field("password")}`;
    const content = typeof result === "number" ? errorOf(action, field("wsVersion"), result, description) : result;
    return envelope(xmlOf({ [`G${action.slice(1)}Response`]: content }));
  });

  const endpoints = Object.fromEntries(SERVICES.map((service) => [service, `${server.url}/${service}`]));
  return Object.assign(server, {
    store,
    entry: { type: "promostandards", name: "Penworks", endpoints },
    environment: CREDENTIALS,
    actions: () => server.requests.map(({ headers }) => JSON.parse(headers.soapaction)),
  });
}
