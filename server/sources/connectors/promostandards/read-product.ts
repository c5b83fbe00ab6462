// The calls that make up one product.

import type { SupplierEntry } from "../../../config/source-schema.ts";
import type { Entry } from "../../entries.ts";
import { nullOn } from "../replies.ts";
import type { Call } from "./client.ts";
import { toProduct } from "./product.ts";
import type { XmlNode } from "./xml.ts";

export async function readProduct(call: Call, productId: string, entry: SupplierEntry, now: number): Promise<Entry[]> {
  const [product] = (await call("product", { productId }))?.all("Product") ?? [];
  if (!product?.text("productId")) return [{ type: "warning", text: `the supplier has no product ${productId}.` }];
  const { pricing, inventory, media } = entry.endpoints;
  const needsPicture = media && !product.text("primaryImageUrl");
  const replies = {
    product,
    configuration: pricing ? await readConfiguration(call, productId, product, entry.currency) : undefined,
    inventory: inventory ? await call("inventory", { productId }) : null,
    // The Media service has no agreed code for a product without pictures.
    media: needsPicture ? await call("media", { mediaType: "Image", productId }).catch(nullOn("supplier_error")) : null,
  };
  const made = toProduct(productId, replies, entry, now);
  const warnings = made.warnings.map((text): Entry => ({ type: "warning", text: `product ${productId}: ${text}.` }));
  return [{ type: "product", product: made.product }, ...warnings];
}

/** Decorated where the supplier decorates it, and otherwise blank. */
async function readConfiguration(
  call: Call,
  productId: string,
  product: XmlNode,
  currency: string,
): Promise<XmlNode | undefined> {
  const fobIn = (reply: XmlNode | null): string | undefined => reply?.all("FobPoint")[0]?.text("fobId");
  const fobId = fobIn(product) || fobIn(await call("fobPoints", { productId }));
  if (!fobId) return undefined;
  for (const configurationType of ["Decorated", "Blank"]) {
    const reply = await call("pricing", { productId, currency, fobId, configurationType });
    const configuration = reply?.all("Configuration")[0];
    if (configuration && configuration.all("Part").length > 0) return configuration;
  }
}
