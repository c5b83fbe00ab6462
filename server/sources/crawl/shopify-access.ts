// Shopify gives its strictest limit to a crawler that is not signed. A merchant makes a Web Bot Auth signature for one
// domain in their admin, and it lasts up to three months.

import type { Environment } from "../../config/read.ts";
import { InputError } from "../../errors.ts";
import type { Reply } from "../request.ts";
import { isOnThisMachine } from "./addresses.ts";

export interface Signature {
  host: string;
  value: string;
  input: string;
}

const VARIABLES = "SHOPIFY_CRAWL_DOMAIN, SHOPIFY_CRAWL_SIGNATURE and SHOPIFY_CRAWL_SIGNATURE_INPUT";
const WHERE = "under Online Store > Preferences > Crawler access";
const ONE_LINE = /^[ -~]+$/;

export function readSignature(environment: Environment): Signature | undefined {
  const domain = environment.SHOPIFY_CRAWL_DOMAIN ?? "";
  const value = environment.SHOPIFY_CRAWL_SIGNATURE ?? "";
  const input = environment.SHOPIFY_CRAWL_SIGNATURE_INPUT ?? "";
  if (!domain && !value && !input) return undefined;
  const host = URL.parse(domain.includes("://") ? domain : `https://${domain}`)?.host;
  if (host && ONE_LINE.test(value) && ONE_LINE.test(input)) return { host, value, input };
  throw new InputError("no_credential", `Set all of ${VARIABLES}, each on one line, or none of them.`);
}

/** Like any credential, it goes only to its own host, and only over HTTPS or to this machine. */
export function signatureHeaders(signature: Signature | undefined, url: URL): Record<string, string> {
  if (url.host !== signature?.host || !(url.protocol === "https:" || isOnThisMachine(url))) return {};
  return { signature: signature.value, "signature-input": signature.input, "signature-agent": '"https://shopify.com"' };
}

export function isFromShopify({ headers }: Reply): boolean {
  return headers.has("x-shopid") || /shopify/i.test(headers.get("powered-by") ?? "");
}

/** Sentences, without the last one's full stop. */
export function describeShopifyLimit(signature: Signature | undefined, site: URL): string {
  const otherwise = "Or import the product CSV, or set up the Shopify connector";
  return `Shopify limits crawlers, most of all unsigned ones. ${describeNextStep(signature, site)} ${otherwise}`;
}

function describeNextStep(signature: Signature | undefined, site: URL): string {
  if (!signature) return `Make a signature ${WHERE}, and set ${VARIABLES}.`;
  const expiresMs = Number(/\bexpires=(\d{1,11})\b/.exec(signature.input)?.[1]) * 1000;
  if (expiresMs < Date.now()) {
    return `Yours expired on ${new Date(expiresMs).toISOString().slice(0, 10)}, so make another signature ${WHERE}.`;
  }
  return `Your signature is sent only to ${signature.host}. Check ${WHERE} that it is for the domain that ${site.host} leads to.`;
}
