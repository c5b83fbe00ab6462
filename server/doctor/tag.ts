// Whether the store's page loads the chat from this server, and would be allowed to.

import { scriptTag, serverAddress } from "../founder/address.ts";
import type { Shop } from "../shop/open.ts";
import { attribute, elementsIn, rawText } from "../sources/pages/dom.ts";
import { addressIn } from "../sources/site/addresses.ts";
import type { Html } from "../sources/site/html.ts";
import { type CheckResult, fault, ok, warning } from "./finding.ts";
import { checkSecurityPolicy } from "./security-policy.ts";
import type { Storefront } from "./storefront.ts";

export async function checkTag(shop: Shop, storefront: Storefront | null): Promise<CheckResult[]> {
  if (!storefront) return [warning("There is no page to look at for the tag.", "Set store.url in floorwalker.yaml.")];
  const { origin, page } = storefront;
  if ("cause" in page) {
    const fix = 'Check store.url. Then open the store in a browser, and look for the "Ask" button.';
    return [warning(`The store's page could not be checked for the script tag: ${page.cause}.`, fix)];
  }
  const address = await serverAddress(shop);
  const widgets = findWidgetScripts(page.html);
  if (address && widgets.includes(new URL(`${address}/widget.js`).href)) {
    return [
      ok(`${origin} has the script tag.`),
      ...checkSecurityPolicy(page.securityPolicy ?? "", new URL(address), origin),
    ];
  }
  const paste = `Paste ${address ? scriptTag(address) : "the tag that floorwalker serve prints"} before </body> in the theme.`;
  if (!shop.config.publicUrl) {
    if (widgets.length === 0) return [warning(`${origin} does not have the script tag yet.`, paste)];
    return [
      warning(`${origin} loads ${widgets[0]}, which may be this server.`, "Set publicUrl, so that doctor can tell."),
    ];
  }
  if (page.html.source.includes("googletagmanager.com/gtm.js")) {
    return [warning(`${origin} does not have the script tag, unless Google Tag Manager adds it.`, paste)];
  }
  const other = widgets[0] ? ` It loads ${widgets[0]}, which is not this server.` : "";
  return [fault(`${origin} does not have the script tag.${other}`, `${paste} A change of theme loses it.`)];
}

/** Other products have a widget.js too. A tag may also be added by a script, or held back by a consent tool. */
function findWidgetScripts({ root, url }: Html): string[] {
  return elementsIn(root, "script").flatMap((script) => {
    const code = rawText(script).replaceAll("\\/", "/");
    const inCode = code.match(/https?:\/\/[^\s"'`]{1,200}\/widget\.js/g) ?? [];
    const written = [attribute(script, "src"), attribute(script, "data-src"), ...inCode];
    const addresses = written.map((link) => (link ? addressIn(link, url) : null));
    return addresses.flatMap((address) =>
      address?.pathname.endsWith("/widget.js") ? address.origin + address.pathname : [],
    );
  });
}
