// Invented stores on loopback: any site, a Shopify storefront and a WooCommerce one. They page and refuse as the real
// ones are documented to.

import { createHash } from "node:crypto";
import dns from "node:dns";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { openStore } from "../../server/db/store.ts";
import { siteSource } from "../../server/sources/crawl/source.ts";
import { importFrom } from "../../server/sources/import.ts";
import { serveOnLoopback } from "./ports.ts";

export const RETURNS = "Unused goods may come back within 30 days of delivery.";
export const SHIPPING = "Parcels leave on weekdays, and shipping costs 4.50.";

const { lookup } = dns;

/** Even with the address guard broken, no name would be asked of a real resolver. */
function forbidDns() {
  const refuse = (hostname) => {
    throw new Error(`A test looked up ${hostname}`);
  };
  const spies = [
    vi
      .spyOn(dns, "lookup")
      .mockImplementation((name, ...rest) => (name === "127.0.0.1" ? lookup(name, ...rest) : refuse(name))),
    vi.spyOn(dns.promises, "lookup").mockImplementation(async (name) => refuse(name)),
  ];
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
  });
}

export function page(title, body = "", head = "") {
  const menu = '<nav><a href="/">Home</a><a href="/cart">Cart</a></nav>';
  return `<!doctype html><html lang="en"><head><title>${title}</title>${head}</head><body>${menu}<main><h1>${title}</h1>${body}</main></body></html>`;
}

export const links = (targets) =>
  `<footer>${Object.entries(targets)
    .map(([href, text]) => `<a href="${href}">${text}</a>`)
    .join(" ")}</footer>`;

export function productPage(name, price = "12.00", priceCurrency = "GBP") {
  const offers = { "@type": "Offer", price, priceCurrency, availability: "https://schema.org/InStock" };
  const data = JSON.stringify({ "@context": "https://schema.org", "@type": "Product", name, offers });
  return page(name, "<p>Made by hand.</p>", `<script type="application/ld+json">${data}</script>`);
}

export function sitemap(origin, entries, [root, item] = ["urlset", "url"]) {
  const items = entries.map((entry) => {
    const [path, lastmod] = [entry].flat();
    return `<${item}><loc>${new URL(path, origin)}</loc>${lastmod ? `<lastmod>${lastmod}</lastmod>` : ""}</${item}>`;
  });
  return `<?xml version="1.0"?><${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${items.join("")}</${root}>`;
}

export const sitemapIndex = (origin, paths) => sitemap(origin, paths, ["sitemapindex", "sitemap"]);
export const redirect = (location) => ({ status: 302, headers: { location } });

/** A route is a body, `{status, headers, body | json}`, or a function from the URL to either. "*" takes the rest. */
export async function serveSite(routes = {}, { hasEtags = false } = {}) {
  forbidDns();
  const requests = [];
  const server = await serveOnLoopback(async (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const route = routes[url.pathname] ?? routes["*"] ?? { status: 404, body: page("Not found") };
    const record = { path: url.pathname, url, at: Date.now(), headers: request.headers, status: 0 };
    requests.push(record);
    const given = typeof route === "function" ? await route(url, request, response) : route;
    if (given === undefined) return;
    const {
      status = 200,
      headers,
      json,
      ...rest
    } = typeof given === "string" || Buffer.isBuffer(given) ? { body: given } : given;
    const body = json === undefined ? (rest.body ?? "") : JSON.stringify(json);
    const etag = hasEtags && status === 200 && `"${createHash("sha1").update(body).digest("hex")}"`;
    record.status = etag && request.headers["if-none-match"] === etag ? 304 : status;
    const type =
      json !== undefined ? "application/json" : /\.(?:xml|txt|gz)$/.test(url.pathname) ? "text/plain" : "text/html";
    response.writeHead(record.status, { "content-type": type, ...(etag && { etag }), ...headers });
    response.end(record.status === 304 ? undefined : body);
  });
  onTestFinished(() => server.close());
  return { ...server, routes, requests, paths: () => requests.map(({ path }) => path) };
}

/** A site with a sitemap, two policy pages, and a page for each name. */
export async function servePlainStore(names = ["mug", "pen"], options = {}) {
  const site = await serveSite(
    {
      "/": page("Home | Quill & Kiln", links({ "/returns": "Returns", "mailto:hello@quill.example": "Write" })),
      "/returns": page("Returns", `<p>${RETURNS}</p>`),
      "/delivery": page("Delivery", `<p>${SHIPPING}</p>`),
      ...Object.fromEntries(names.map((name) => [`/product/${name}`, productPage(`Stoneware ${name}`)])),
    },
    options,
  );
  site.routes["/sitemap.xml"] = () =>
    sitemap(
      site.url,
      Object.keys(site.routes).filter((path) => !/\.|\*/.test(path)),
    );
  return site;
}

function converted(product) {
  return { ...product, variants: product.variants.map((one) => ({ ...one, price: String(one.price * 100) })) };
}

function shopifyProduct(id) {
  const title = `Lantern ${id}`;
  const variants = [{ id: id * 10, title: "Default Title", option1: "Default Title", price: "19.50", available: true }];
  return { id, handle: `item-${id}`, title, body_html: "<p>Bright.</p>", options: [{ name: "Title" }], variants };
}

/**
 * `market` is the currency of the caller's country, which Markets converts to unless the store's own is asked for, and
 * `isMarketForced` converts even then. With `signature`, a caller that lacks it is limited at once.
 */
export async function serveShopify(count = 3, { market, isMarketForced, signature, ...options } = {}) {
  const products = Array.from({ length: count }, (_, index) => shopifyProduct(index + 1));
  const pages = [
    { handle: "faq", title: "FAQ", body_html: "" },
    { handle: "our-story", title: "Our story", body_html: "<p>It began in a shed.</p>" },
  ];
  const site = await serveSite(
    {
      "/": page("Lamps", links({ "/policies/refund-policy": "Refund policy" }), '<link href="/cdn/shop/t/1/base.css">'),
      "/meta.json": () => ({
        json: { name: "Wick & Ember", currency: "CAD", published_products_count: products.length },
      }),
      "/products.json": ({ searchParams }, { headers }) => {
        const isSigned = headers.signature === signature && headers["signature-agent"] === '"https://shopify.com"';
        if (signature && !isSigned) return { status: 429, headers: { "retry-after": "120" } };
        const limit = Math.min(250, Number(searchParams.get("limit") ?? 30));
        const end = limit * Number(searchParams.get("page") ?? 1);
        if (end > 25_000) return { status: 400, json: { errors: "Page * Limit exceeds the 25000 limit." } };
        const currency = (isMarketForced ? market : (searchParams.get("currency") ?? market)) ?? "CAD";
        const listed = products.slice(end - limit, end).map((one) => (currency === "CAD" ? one : converted(one)));
        return { headers: { "set-cookie": `cart_currency=${currency}; path=/` }, json: { products: listed } };
      },
      "/policies/refund-policy.json": { json: { policy: { title: "Refund policy", body: `<p>${RETURNS}</p>` } } },
      "/policies/refund-policy": page("Refund policy", `<p>${RETURNS}</p>`),
      "/pages.json": { json: { pages } },
      "/pages/faq": page("FAQ", "<details><summary>Do you wrap gifts?</summary><p>Yes, in brown paper.</p></details>"),
    },
    options,
  );
  return { ...site, products, pages };
}

export function wooProduct(id, fields = {}, price = "1500") {
  const prices = { price, regular_price: price, currency_code: "JPY", currency_minor_unit: 0 };
  return { id, name: `Teacup ${id}`, type: "simple", prices, is_in_stock: true, variations: [], ...fields };
}

/** `shownIn` is the stand-in's own note of a product's visibility, which the real reply does not give. */
export async function serveWooCommerce(products, { root = "/wp-json/", home = "/" } = {}) {
  const pages = [
    ["refund_returns", "Refund &#038; Returns", `<p>${RETURNS}</p>`],
    ["cart", "Cart", "<p>Your cart is empty.</p>"],
  ];
  const list = (items, query) => {
    const size = Number(query.get("per_page") ?? 10);
    const number = Number(query.get("page") ?? 1);
    const total = Math.ceil(items.length / size);
    if (size > 100 || number > Math.max(1, total)) return { status: 400, json: { code: "rest_invalid_param" } };
    const headers = { "x-wp-total": String(items.length), "x-wp-totalpages": String(total) };
    return { headers, json: items.slice((number - 1) * size, number * size).map(({ shownIn, ...item }) => item) };
  };
  const api = ({ pathname, searchParams: query, origin }) => {
    const route = query.get("rest_route") ?? pathname.slice(root.length - 1);
    if (route === "/") return { json: { name: "Kiln &amp; Leaf", timezone_string: "Asia/Tokyo" } };
    if (route === "/wp/v2/pages") {
      const items = pages.map(([slug, title, rendered, isProtected = false], id) => ({
        ...{ id, link: `${origin}${home}${slug}/`, title: { rendered: title } },
        content: { rendered, protected: isProtected },
      }));
      return list(items, query);
    }
    if (route !== "/wc/store/v1/products") return { status: 404, json: { code: "rest_no_route" } };
    const place = query.get("catalog_visibility");
    const isListed = ({ type, shownIn = "visible", is_in_stock }) =>
      (type === "variation") === (query.get("type") === "variation") &&
      (!place || shownIn === "visible" || shownIn === place) &&
      (is_in_stock || query.getAll("stock_status[]").includes("outofstock"));
    return list(products.filter(isListed), query);
  };
  const front = { headers: { link: `<${root}>; rel="https://api.w.org/"` }, body: page("Tea") };
  const site = await serveSite({ [home]: (url) => (url.searchParams.has("rest_route") ? api(url) : front), "*": api });
  return { ...site, products, pages, api };
}

/** A store's folder that a site is read into, as often as a test likes. */
export function crawlingInto() {
  // Not shop.ts's tempFolder, which would load the whole server into each of these test files.
  const folder = mkdtempSync(join(tmpdir(), "floorwalker-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return async function crawl(address, options = {}) {
    const source = siteSource(address, { folder, ...options });
    const { summaries } = await importFrom([source], { folder, hash: () => "", now: Date.now() });
    const store = await openStore(folder);
    const records = (table) =>
      store.all(`SELECT record FROM ${table} ORDER BY rowid`).map(({ record }) => JSON.parse(record));
    const [products, passages] = [records("products"), records("passages")];
    store.close();
    return {
      findings: source.findings,
      products,
      ids: products.map(({ id }) => id).sort(),
      pages: [...new Set(passages.map(({ url }) => new URL(url).pathname))].sort(),
      text: JSON.stringify(passages),
      warnings: summaries.flatMap(({ warnings }) => warnings).join("\n"),
    };
  };
}

export const crawlOnce = (address, options) => crawlingInto()(address, options);
