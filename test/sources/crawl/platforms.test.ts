import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { checkSite } from "../../../server/sources/crawl/source.ts";
import { emptyStore } from "../../support/imports.ts";
import {
  crawlingInto,
  crawlOnce,
  links,
  page,
  productPage,
  RETURNS,
  servePlainStore,
  serveShopify,
  serveSite,
  serveWooCommerce,
  sitemap,
  sitemapIndex,
  wooProduct,
} from "../../support/storefronts.ts";

describe("a Shopify store", () => {
  test("gives every page of products, its name, its currency, its policies and its FAQ", async () => {
    const site = await serveShopify(260);

    const { products, findings, pages, text, warnings } = await crawlOnce(site.url);

    expect(products).toHaveLength(260);
    expect(products[0]).toMatchObject({ id: "item-1", currency: "CAD", variants: [{ priceE4: 195_000 }] });
    expect(findings).toMatchObject({ platform: "shopify", name: "Wick & Ember", currency: "CAD", url: site.url });
    expect(pages).toEqual(["/pages/faq", "/policies/refund-policy"]);
    expect(text).toContain("Yes, in brown paper.");
    expect(warnings).toBe("");
    expect(site.paths()).not.toContain("/sitemap.xml");
  });

  test("loses a product that it no longer lists", async () => {
    const [site, crawl] = [await serveShopify(3), crawlingInto()];
    await crawl(site.url);
    site.products.pop();

    expect((await crawl(site.url)).ids).toEqual(["item-1", "item-2"]);
  });

  test.each([
    ["fails", { status: 500 }, /Page 2 of products.json was not read: the server answered 500/],
    ["is cut short", '{"products":[{"id":', /its JSON is cut short/],
    ["is a bot wall", page("Just a moment..."), /a bot wall/],
    ["is empty too early", { json: { products: [] } }, /says that it has 270 products, but listed 250/],
    ["repeats the first", null, /repeats earlier pages/],
  ])("keeps its whole catalog when the second page %s", async (_, reply, warning) => {
    const [site, crawl] = [await serveShopify(270), crawlingInto()];
    await crawl(site.url);
    const first = { json: { products: site.products.slice(0, 250) } };
    site.routes["/products.json"] = ({ searchParams }) => (searchParams.get("page") === "1" ? first : (reply ?? first));

    const { products, warnings } = await crawl(site.url);

    expect(products).toHaveLength(270);
    expect(warnings).toMatch(warning);
  });

  test("is not asked for more than the 25,000 products that it will list", async () => {
    const site = await serveShopify();
    const full = (id) => Array.from({ length: 250 }, () => ({ id, handle: "draft", published_at: null }));
    site.routes["/products.json"] = ({ searchParams }) => ({
      json: { products: full(Number(searchParams.get("page"))) },
    });

    expect((await crawlOnce(site.url)).warnings).toMatch(/lists only 25,000 products/);
    expect(site.paths().filter((path) => path === "/products.json")).toHaveLength(100);
  });

  test("keeps its catalog while products.json is away, and does not swap it for its product pages", async () => {
    const [site, crawl] = [await serveShopify(2), crawlingInto()];
    await crawl(site.url);
    site.routes["/products.json"] = { status: 404 };
    site.routes["/sitemap.xml"] = sitemap(site.url, ["/products/other"]);
    site.routes["/products/other"] = productPage("Other");

    expect((await crawl(site.url)).ids).toEqual(["item-1", "item-2"]);
    expect((await crawl(site.url, { isAfresh: true })).ids).toEqual(["other"]);
  });

  test("drops a deleted product even while one policy page is failing, and keeps that page", async () => {
    const [site, crawl] = [await serveShopify(2), crawlingInto()];
    site.pages[0].body_html = "<p>Answers follow.</p>";
    await crawl(site.url);
    site.products.pop();
    site.routes["/pages/faq"] = { status: 502 };

    const { ids, text, warnings } = await crawl(site.url);

    expect(ids).toEqual(["item-1"]);
    expect(text).toContain("Yes, in brown paper.");
    expect(warnings).toMatch(/pages\/faq was not read: the server answered 502/);
  });
});

describe("a WooCommerce store", () => {
  const sizes = {
    name: "Size",
    terms: [
      { name: "Extra large", slug: "xl" },
      { name: "Small", slug: "s" },
    ],
  };
  const variable = () => [
    wooProduct(1, {
      type: "variable",
      attributes: [sizes],
      variations: [11, 12].map((id, index) => ({ id, attributes: [{ name: "Size", value: sizes.terms[index].slug }] })),
    }),
    wooProduct(11, { type: "variation", parent: 1 }, "1800"),
    wooProduct(12, { type: "variation", parent: 1, is_in_stock: false }),
  ];

  test.each([
    ["pretty permalinks", {}],
    ["plain permalinks", { root: "/?rest_route=/" }],
    ["a folder of its own", { root: "/store/wp-json/", home: "/store/" }],
  ])("with %s gives its products, in its own minor units, with their variations", async (_, layout) => {
    const simple = Array.from({ length: 120 }, (_, index) => wooProduct(100 + index));
    const site = await serveWooCommerce([...variable(), ...simple], layout);

    const { products, findings, text, warnings } = await crawlOnce(site.url + (layout.home ?? ""), { isAfresh: true });

    expect(products).toHaveLength(121);
    expect(products[0]).toMatchObject({
      currency: "JPY",
      variants: [
        { options: [{ name: "Size", value: "Extra large" }], priceE4: 18_000_000, stock: "in_stock" },
        { options: [{ name: "Size", value: "Small" }], priceE4: 15_000_000, stock: "sold_out" },
      ],
    });
    expect(findings).toMatchObject({ platform: "woocommerce", name: "Kiln & Leaf", timezone: "Asia/Tokyo" });
    expect(text).toContain("Refund & Returns");
    expect(text).not.toContain("Your cart");
    expect(warnings).toBe("");
  });

  test("gives what is in its shop or its search, and nothing hidden or behind a password", async () => {
    const shown = ["visible", "catalog", "search", "hidden"].map((shownIn, index) =>
      wooProduct(index + 1, { shownIn }),
    );
    const site = await serveWooCommerce([...shown, wooProduct(5, { is_password_protected: true })]);

    expect((await crawlOnce(site.url)).ids).toEqual(["1", "2", "3"]);
  });

  test("keeps a product's variations when their list fails", async () => {
    const [site, crawl] = [await serveWooCommerce(variable()), crawlingInto()];
    await crawl(site.url);
    site.routes["*"] = (url) => (url.searchParams.get("type") === "variation" ? { status: 500 } : site.api(url));

    const { products, warnings } = await crawl(site.url);

    expect(products[0].variants).toHaveLength(2);
    expect(warnings).toMatch(/Part of the catalog was not read/);
  });

  test("has a page builder's page read from the page itself, and its locked and sample pages named", async () => {
    const site = await serveWooCommerce([wooProduct(1)]);
    site.pages.push(["shipping", "Shipping", "[vc_row][/vc_row]"], ["warranty", "Warranty", "", true]);
    site.pages[0][2] = "<p><b>This is a sample page.</b></p><p>Our policy lasts 30 days.</p>";
    site.routes["/shipping/"] = page("Shipping", "<p>By bicycle.</p>");

    const { text, warnings } = await crawlOnce(site.url);

    expect(text).toContain("By bicycle.");
    expect(text).not.toContain("vc_row");
    expect(warnings).toMatch(/warranty\/ was not read: it is behind a password/);
    expect(warnings).toMatch(/refund_returns\/ still says "This is a sample page."/);
  });

  test("can be read for its pages alone", async () => {
    const site = await serveWooCommerce([wooProduct(1)]);

    expect(await crawlOnce(site.url, { only: "policy" })).toMatchObject({ ids: [], pages: ["/refund_returns/"] });
    expect(site.paths().join()).not.toContain("wc/store");
  });
});

describe("any other site", () => {
  test("gives the products and policies that its sitemap lists, and its name", async () => {
    const site = await servePlainStore();

    const { ids, pages, findings, warnings } = await crawlOnce(site.url);

    expect({ ids, pages, warnings }).toEqual({ ids: ["mug", "pen"], pages: ["/delivery", "/returns"], warnings: "" });
    expect(findings).toMatchObject({ platform: "other", name: "Quill & Kiln", email: "hello@quill.example" });
    expect(await checkSite(site.url)).toEqual(findings);
  });

  test("may name its sitemap in robots.txt, nest it, gzip it, and list it again in another language", async () => {
    const site = await servePlainStore();
    const goods = sitemap(site.url, ["/product/mug", "/product/pen?a=1&b=2"]).replace(
      "</loc>",
      `</loc><image:image><image:loc>${site.url}/product/picture</image:loc></image:image>`,
    );
    Object.assign(site.routes, {
      "/robots.txt": `Sitemap: ${site.url}/maps/all.xml`,
      "/maps/all.xml": sitemapIndex(site.url, [
        ...["/maps/all.xml", "/maps/products.xml.gz", "/maps/pages.txt", "/maps/blog.xml", "/fr/maps/products.xml"],
      ]),
      "/maps/products.xml.gz": gzipSync(`\n${goods}`),
      "/maps/pages.txt": `${site.url}/delivery\r\n${site.url}/about\r\n${site.url}/de/versand`,
    });

    const { ids, pages, warnings } = await crawlOnce(site.url);

    expect({ ids, pages, warnings }).toEqual({ ids: ["mug", "pen"], pages: ["/delivery", "/returns"], warnings: "" });
    expect(site.paths().join()).not.toMatch(/blog|\/fr\/|\/de\/|about|picture/);
  });

  test.each([
    ["is cut short", (xml) => xml.slice(0, xml.indexOf("/product/pen")), /cut short, or is not valid XML/],
    ["fails", () => ({ status: 500 }), /sitemap.xml was not read/],
    ["unpacks without end", () => gzipSync(Buffer.alloc(51 * 2 ** 20, " "), { level: 1 }), /limit of 50 MB/],
    ["is gone", () => ({ status: 404 }), /sitemap is gone or empty/],
  ])("drops nothing when its sitemap %s", async (_, spoil, warning) => {
    const [site, crawl] = [await servePlainStore(), crawlingInto()];
    await crawl(site.url);
    site.routes["/sitemap.xml"] = spoil(site.routes["/sitemap.xml"]());

    const { ids, warnings } = await crawl(site.url);

    expect(ids).toEqual(["mug", "pen"]);
    expect(warnings).toMatch(warning);
  });

  test("loses a product though one sitemap in its index is empty", async () => {
    const [site, crawl] = [await servePlainStore(), crawlingInto()];
    await crawl(site.url);
    Object.assign(site.routes, {
      "/sitemap.xml": sitemapIndex(site.url, ["/all.xml", "/offers.xml"]),
      "/all.xml": sitemap(site.url, ["/product/mug"]),
      "/offers.xml": '<?xml version="1.0"?><urlset/>',
    });

    expect(await crawl(site.url)).toMatchObject({ ids: ["mug"], warnings: "" });
  });

  test("is read in its home page's language, wherever that lives, and its blog is left alone", async () => {
    const site = await serveSite({
      "/": page("Shop", links({ "/": "Home", "/en/returns": "Returns", "/fr/": "Français" })),
      "/en/returns": page("Returns", `<p>${RETURNS}</p>${links({ "/fr/retours": "Retours" })}`),
      "/en/category/cups/mug": productPage("Mug"),
    });
    site.routes["/sitemap.xml"] = sitemap(site.url, ["/en/category/cups/mug", "/fr/tasse", "/blog/a-rival-mug"]);

    expect(await crawlOnce(site.url)).toMatchObject({ ids: ["en/category/cups/mug"], pages: ["/en/returns"] });
    expect(site.paths().join()).not.toMatch(/\/fr\/|blog/);
  });

  test("loses a product whose page is gone, and keeps one whose page is failing", async () => {
    const [site, crawl] = [await servePlainStore(["mug", "pen", "jug"]), crawlingInto()];
    await crawl(site.url);
    Object.assign(site.routes, { "/product/mug": { status: 410 }, "/product/pen": { status: 500 } });

    expect((await crawl(site.url)).ids).toEqual(["jug", "pen"]);
  });

  test("holds back its deletions for a day, and no longer, for a page that has never answered", async () => {
    const [site, crawl, now] = [await servePlainStore(), crawlingInto(), Date.now()];
    site.routes["/product/broken"] = { status: 500 };
    await crawl(site.url, { now });
    delete site.routes["/product/pen"];

    expect((await crawl(site.url, { now: now + 600_000 })).ids).toEqual(["mug", "pen"]);
    expect((await crawl(site.url, { now: now + 86_400_000 })).ids).toEqual(["mug"]);
  });

  test("with no sitemap is read from its home page's links, and none that acts is followed", async () => {
    const site = await serveSite({
      "/": page(
        "Shop",
        links({ "/p?id=7": "Retours", "/hilfe": "Hilfe", "/mug": "Mug", "/?add-to-cart=3": "Buy", "/logout": "" }),
      ),
      "/p": page("Retours", `<p>${RETURNS}</p>`),
      "/hilfe": page("Hilfe", `<a href="/hilfe/paket">Wo ist mein Paket?</a>`),
      "/hilfe/paket": page("Wo ist mein Paket?", "<p>Unterwegs.</p>"),
      "/mug": productPage("Mug"),
    });

    const { ids, pages, warnings } = await crawlOnce(site.url);

    expect(ids).toEqual(["mug"]);
    expect(pages).toEqual(expect.arrayContaining(["/hilfe/paket", "/p"]));
    expect(warnings).toMatch(/has no sitemap/);
    expect(site.requests.map(({ url }) => url.href).join()).not.toMatch(/cart|logout/);
  });
});

test("a Shopify list that falls one product behind the store's count drops it only when the next pass agrees", async () => {
  const [site, crawl] = [await serveShopify(3), crawlingInto()];
  await crawl(site.url);
  site.routes["/meta.json"] = { json: { currency: "CAD", published_products_count: 3 } };
  site.products.pop();

  expect((await crawl(site.url)).ids).toHaveLength(3);
  expect((await crawl(site.url)).ids).toHaveLength(2);
});

test("text that the site's own style sheet hides is not read, in a crawl or by its address", async () => {
  const [site, crawl, store] = [await servePlainStore(), crawlingInto(), emptyStore()];
  const body = '<p>Within 30 days.</p><p class="old">Within 90 days.</p><p class="more">Not on sale goods.</p>';
  site.routes["/returns"] = page("Returns", body, '<link rel="stylesheet" href="/theme.css">');
  site.routes["/theme.css"] = ".old, .more { display: none } .more.is-open { display: block }";

  const crawled = await crawl(site.url);
  await store.importPaths([`${site.url}/returns`]);
  site.routes["/theme.css"] = { status: 500 };

  for (const text of [
    crawled.text,
    JSON.stringify(store.passages()),
    (await crawl(site.url, { isAfresh: true })).text,
  ]) {
    expect(text).toMatch(/30 days.*Not on sale goods/);
    expect(text).not.toContain("90 days");
  }
});
