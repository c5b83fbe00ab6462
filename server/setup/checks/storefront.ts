// Checks the store's own page: that its site may use this server, that it has the script tag, and that its
// Content-Security-Policy lets the chat load.

import { allowedOrigins, type Config } from "../../config/schema.ts";
import { readSettings, serverAddress } from "../../db/settings.ts";
import type { StateDb } from "../../db/state.ts";
import { errorMessage } from "../../errors.ts";
import { scriptTag } from "../../format.ts";
import { resolveLink } from "../../sources/crawl/addresses.ts";
import { type Html, parseReplyHtml } from "../../sources/crawl/html.ts";
import { explainStatus, findSiteWall } from "../../sources/crawl/walls.ts";
import { attribute, findAll, rawText } from "../../sources/formats/pages/dom.ts";
import { NoReply } from "../../sources/request.ts";
import { type CheckResult, fault, ok, warning } from "./result.ts";
import { fetchOnce } from "./server.ts";

const SET_STORE_URL = ["Set store.url in floorwalker.yaml.", "Give your store's address."] as const;
const PASTE_THE_TAG = "Copy the tag, and paste it just before </body> in your theme.";

interface Storefront {
  /** Where shoppers end up, after any redirect. */
  origin: string;
  page: { html: Html; securityPolicy: string | null } | { cause: string };
}

/** Null when the config names no site. It never throws. */
export async function fetchStorefront({ store, origins }: Config): Promise<Storefront | null> {
  const address = store.url ?? origins?.[0];
  if (!address) return null;
  const reply = await fetchOnce(address);
  if (reply instanceof Error) {
    const leadsTo = reply instanceof NoReply ? reply.leadsTo : undefined;
    return { origin: new URL(leadsTo ?? address).origin, page: { cause: reply.message } };
  }
  const { origin } = reply.url;
  try {
    const html = parseReplyHtml(reply);
    const miss = reply.status === 200 ? findSiteWall(html) : explainStatus(reply);
    const securityPolicy = reply.headers.get("content-security-policy");
    return { origin, page: miss ? { cause: miss.message } : { html, securityPolicy } };
  } catch (error) {
    return { origin, page: { cause: errorMessage(error).replace(/\.$/, "") } };
  }
}

export function checkOrigins(config: Config, storefront: Storefront | null): CheckResult {
  if (!storefront) return warning("No site may show the chat yet.", ...SET_STORE_URL);
  const { origin } = storefront;
  const isOwn = config.publicUrl !== undefined && new URL(config.publicUrl).origin === origin;
  if (isOwn || allowedOrigins(config).includes(origin)) return ok(`${origin} may show the chat.`);
  const fix = config.origins ? `Add ${origin} to origins` : `Set store.url to ${origin}`;
  const consoleFix = config.origins ? undefined : `Give ${origin} as your store's address.`;
  return fault(`Shoppers are on ${origin}, which may not show the chat.`, `${fix} in floorwalker.yaml.`, consoleFix);
}

export async function checkTag(config: Config, db: StateDb, storefront: Storefront | null): Promise<CheckResult[]> {
  if (!storefront) return [warning("There is no page to look at for the tag.", ...SET_STORE_URL)];
  const { origin, page } = storefront;
  if ("cause" in page) {
    const fix = 'Check the store\'s address. Then open the store in a browser, and look for the "Ask" button.';
    return [warning(`The store's page could not be checked for the script tag: ${page.cause}.`, fix, fix)];
  }
  const address = await serverAddress(db, config);
  const widgets = findWidgetScripts(page.html);
  if (address && widgets.includes(new URL(`${address}/widget.js`).href)) {
    const policyWarnings = checkSecurityPolicy(page.securityPolicy ?? "", new URL(address), origin);
    return [ok(`${origin} has the script tag.`), ...policyWarnings];
  }
  const missing = `${origin} does not have the script tag`;
  const paste = `Paste ${address ? scriptTag(address) : "the tag that floorwalker serve prints"} before </body> in the theme.`;
  if (!config.publicUrl && !(await readSettings(db)).reachedAt) {
    if (widgets.length === 0) return [warning(`${missing} yet.`, paste, PASTE_THE_TAG)];
    const text = `${origin} loads ${widgets[0]}, which may be this server.`;
    const consoleFix = "Give this server's public address, so that this check can tell.";
    return [warning(text, "Set publicUrl, so that doctor can tell.", consoleFix)];
  }
  if (page.html.source.includes("googletagmanager.com/gtm.js")) {
    return [warning(`${missing}, unless Google Tag Manager adds it.`, paste, PASTE_THE_TAG)];
  }
  const other = widgets[0] ? ` It loads ${widgets[0]}, which is not this server.` : "";
  return [fault(`${missing}.${other}`, `${paste} A change of theme loses it.`, PASTE_THE_TAG)];
}

/** Other products have a widget.js too. A tag may also be added by a script, or held back by a consent tool. */
function findWidgetScripts({ root, url }: Html): string[] {
  return findAll(root, "script").flatMap((script) => {
    const code = rawText(script).replaceAll("\\/", "/");
    const inCode = code.match(/https?:\/\/[^\s"'`]{1,200}\/widget\.js/g) ?? [];
    const written = [attribute(script, "src"), attribute(script, "data-src"), ...inCode];
    const addresses = written.map((link) => (link ? resolveLink(link, url) : null));
    return addresses.flatMap((address) =>
      address?.pathname.endsWith("/widget.js") ? address.origin + address.pathname : [],
    );
  });
}

/** For the script and for its requests. Of each list, a browser obeys the first directive that a policy has. */
const CSP_DIRECTIVES = [
  ["script-src-elem", "script-src", "default-src"],
  ["connect-src", "default-src"],
];

function checkSecurityPolicy(header: string, server: URL, pageOrigin: string): CheckResult[] {
  // A comma separates whole policies, and each of them must allow it.
  const policies = header.toLowerCase().split(",");
  const blocking = new Set(policies.flatMap((policy) => findBlockingDirectives(policy, server, pageOrigin)));
  if (blocking.size === 0) return [];
  const fix = `Add ${server.origin} to ${[...blocking].join(" and ")}. docs/embedding.md lists what the chat needs.`;
  return [warning("The page's content security policy does not name this server.", fix)];
}

/** The directives to add the server to. That is never default-src, which would allow it more than it needs. */
function findBlockingDirectives(policy: string, server: URL, pageOrigin: string): string[] {
  const directives = policy.split(";").map((directive) => directive.trim().split(/\s+/));
  return CSP_DIRECTIVES.flatMap((names) => {
    const [name, ...sources] = names.flatMap((one) => directives.filter(([first]) => first === one))[0] ?? [];
    if (!name || sources.some((source) => allows(source, server, pageOrigin))) return [];
    return name === "default-src" ? names.slice(-2, -1) : name;
  });
}

function allows(source: string, server: URL, pageOrigin: string): boolean {
  if (source === "'self'") return server.origin === pageOrigin;
  // The tag may carry the nonce, or be added by a script that does.
  if (source === server.protocol || /^'(?:strict-dynamic'|nonce-)/.test(source)) return true;
  const written = source.replace(/^\w+:\/\/|\/.*$/g, "");
  const [host, own] = written.endsWith(":*") ? [written.slice(0, -2), server.hostname] : [written, server.host];
  return host.startsWith("*") ? own.endsWith(host.slice(1)) : host === own;
}
