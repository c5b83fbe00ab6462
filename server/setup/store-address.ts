// What a merchant types for their store's address, and what goes under `sources` for it.

import { existsSync } from "node:fs";
import type { SourceEntry } from "../config/source-schema.ts";
import { InputError } from "../errors.ts";
import { isHomeAddress, isOnThisMachine } from "../sources/crawl/addresses.ts";
import { isNoticed } from "../sources/files/inputs.ts";

const DOMAIN = /^(?:localhost|[\p{L}\d-]+(?:\.[\p{L}\d-]+)+)(?:[:/?#]|$)/u;
/** The address of some page that was open in the browser, from which only the site is wanted. */
const INNER_PAGE =
  /\/(?:products?|collections|pages|policies|blogs?|cart|password|admin|wp-admin|product-category)(?:\/.*)?$/i;

/** Takes `shop.example.com`, or the address of any product. Only a folder that may hold the store is kept. */
export function parseStoreAddress(typed: string): string {
  const text = typed.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:\/\//i.test(text);
  const written = hasScheme ? text : `https://${text}`;
  const url = URL.canParse(written) ? new URL(written) : null;
  const hasHost = url && (hasScheme || isOnThisMachine(url) || (DOMAIN.test(text) && !hasFileExtension(url.hostname)));
  if (!hasHost || !/^https?:$/.test(url.protocol) || /\s/.test(text)) {
    throw new InputError("bad_address", `"${text}" is not a web address such as https://shop.example.com.`);
  }
  if (url.username || url.password) {
    throw new InputError("bad_address", "Give the store's public address, with no user name or password in it.");
  }
  if (url.hostname === "admin.shopify.com") {
    throw new InputError("bad_address", "That is Shopify's admin. Give the address that shoppers use.");
  }
  if (!hasScheme && isOnThisMachine(url)) url.protocol = "http:";
  return url.origin + url.pathname.replace(INNER_PAGE, "").replace(/\/(?:index\.\w+)?$/, "");
}

/** As against a file, a folder, or the address of one file. */
export function isSiteAddress(typed: string): boolean {
  const [path = ""] = typed.split(/[?#]/);
  if (/^https?:\/\//i.test(typed)) return !hasFileExtension(path.replace(/^https?:\/\/[^/]*|\/index\.html?$/gi, ""));
  return !existsSync(typed) && !hasFileExtension(path) && DOMAIN.test(typed);
}

function hasFileExtension(name: string): boolean {
  return isNoticed(name) || /\.gz$/i.test(name);
}

/** A plain address with a path would be read as one page. */
export function toSourceEntry(address: string): SourceEntry {
  return isHomeAddress(address) ? address : { type: "site", url: address };
}
