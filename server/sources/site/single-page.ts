// One address that the merchant named gets the same doubt as a crawled page: the worker re-reads it unwatched.

import { productOnPage } from "../json-ld/page.ts";
import { MAX_PAGE_BYTES } from "../limits.ts";
import type { Reply } from "../request.ts";
import { isHomeAddress } from "./addresses.ts";
import { htmlIn, isHtml } from "./html.ts";
import { Miss } from "./miss.ts";
import { SOFT_404 } from "./policy-page.ts";
import { refusalIn, saysMissing, wallOn } from "./walls.ts";

/** What came in the place of the page or file that was asked for, if anything did. */
export function standInFor(asked: URL, reply: Reply): Miss | null {
  if (reply.status !== 200) return refusalIn(reply);
  // An overlong page is left for its reader to refuse.
  if (!isHtml(reply) || reply.bytes.length > MAX_PAGE_BYTES) return null;
  if (isHomeAddress(reply.url.href) && !isHomeAddress(asked.href))
    return new Miss("absent", "it leads to the home page");
  const html = htmlIn(reply);
  if (productOnPage(html.source, reply.url.href)) return null;
  return wallOn(html) ?? (saysMissing(html) ? new Miss("absent", SOFT_404) : null);
}
