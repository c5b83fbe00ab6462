import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { selectDuePages } from "../../../server/sources/crawl/product-pages.ts";
import { checkSite } from "../../../server/sources/crawl/source.ts";
import {
  crawlingInto,
  crawlOnce,
  productPage,
  redirect,
  servePlainStore,
  serveShopify,
  sitemap,
} from "../../support/storefronts.ts";

const HOUR_MS = 3_600_000;
const names = (count) => Array.from({ length: count }, (_, index) => `item-${index}`);
const productRequests = (site) => site.requests.splice(0).filter(({ path }) => path.startsWith("/product/"));

describe("robots.txt", () => {
  test("keeps the crawl out of a page, also by way of a redirect, and the merchant is told", async () => {
    const site = await servePlainStore(["mug", "pen", "jug"]);
    site.routes["/robots.txt"] =
      "User-agent: *\nDisallow: /\n\nUser-agent: floorwalker\nDisallow: /returns\nDisallow: /*pen$";
    site.routes["/product/jug"] = redirect("/product/pen");

    const { ids, pages, warnings, findings } = await crawlOnce(site.url);

    expect({ ids, pages }).toEqual({ ids: ["mug"], pages: ["/delivery"] });
    expect(site.paths().join()).not.toMatch(/returns|pen/);
    expect(warnings).toMatch(/returns was not read: robots.txt asks/);
    expect(findings.keptOut).toEqual([`${site.url}/returns`]);
    expect(site.requests.every(({ headers }) => headers["user-agent"].startsWith("Floorwalker/"))).toBe(true);
  });

  test("is not got round through a platform's API", async () => {
    const site = await serveShopify();
    site.pages.push({ handle: "trade-terms", title: "Trade terms", body_html: "<p>Net 30 for dealers.</p>" });
    site.routes["/robots.txt"] = "User-agent: *\nDisallow: /pages/trade-terms\nDisallow: /policies/";

    const { pages, findings } = await crawlOnce(site.url);

    expect(pages).toEqual(["/pages/faq"]);
    expect(findings.keptOut).toContain(`${site.url}/policies/refund-policy`);
    expect(site.paths().join()).not.toContain("/policies/");
  });

  test.each([
    ["forbids everything", "User-agent: *\nDisallow: /", /robots.txt asks crawlers to stay out/],
    ["cannot be read", { status: 500 }, /robots.txt answered 500/],
  ])("is all that is asked for when it %s", async (_, robots, message) => {
    const site = await servePlainStore();
    site.routes["/robots.txt"] = robots;

    await expect(crawlOnce(site.url)).rejects.toThrow(message);
    expect(new Set(site.paths())).toEqual(new Set(["/robots.txt"]));
  });

  test("may ask for a delay too long for a quick check, which is no fault", async () => {
    const site = await servePlainStore();
    site.routes["/robots.txt"] = "User-agent: *\nCrawl-delay: 30";

    expect(await checkSite(site.url)).toMatchObject({ url: site.url });
    expect(site.paths()).toEqual(["/robots.txt"]);
  });

  test("sets the pace with Crawl-delay", async () => {
    const site = await servePlainStore();
    site.routes["/robots.txt"] = "User-agent: *\nCrawl-delay: 0.04";
    const start = Date.now();

    await crawlOnce(site.url);

    expect(Date.now() - start).toBeGreaterThanOrEqual(40 * (site.requests.length - 1));
  });
});

describe("Retry-After", () => {
  test("is waited out, and the page is then read", async () => {
    const site = await servePlainStore();
    const replies = [{ status: 429, headers: { "retry-after": "1" } }, productPage("Mug")];
    site.routes["/product/mug"] = () => replies.shift();

    expect((await crawlOnce(site.url)).ids).toEqual(["mug", "pen"]);
    const refused = site.requests.findIndex(({ status }) => status === 429);
    expect(site.requests[refused + 1].at - site.requests[refused].at).toBeGreaterThanOrEqual(1000);
  });

  test.each([
    [429, "3600"],
    [503, new Date(Date.now() + HOUR_MS).toUTCString()],
  ])("that is long, on a %i, ends the visit, drops nothing, and holds for the next visit too", async (status, when) => {
    const [site, crawl] = [await servePlainStore(), crawlingInto()];
    await crawl(site.url);
    site.routes["/product/mug"] = { status, headers: { "retry-after": when } };

    const { ids, warnings } = await crawl(site.url);

    expect(ids).toEqual(["mug", "pen"]);
    expect(warnings).toMatch(/cut short: the site asked not to be visited again before/);
    await expect(crawl(site.url)).rejects.toThrow(/asked not to be visited again/);
    expect(site.requests.at(-1).status).toBe(status);
  });

  test("that is a date is counted from the site's clock, however wrong ours is", async () => {
    const site = await servePlainStore();
    const inHours = (hours) => new Date(Date.now() + hours * HOUR_MS).toUTCString();
    site.routes["/product/mug"] = { status: 429, headers: { date: inHours(-5), "retry-after": inHours(-4) } };

    const { warnings } = await crawlOnce(site.url);

    expect(Date.parse(/again before (\S+Z)/.exec(warnings)[1]) - Date.now()).toBeCloseTo(HOUR_MS, -5);
    expect(site.requests.filter(({ status }) => status === 429)).toHaveLength(1);
  });

  test("that is neither a number of seconds nor a date does not end the visit", async () => {
    const site = await servePlainStore();
    site.routes["/product/mug"] = { status: 503, headers: { "retry-after": "-1" } };

    expect(await crawlOnce(site.url)).toMatchObject({
      ids: ["pen"],
      warnings: expect.stringContaining("answered 503"),
    });
  });
});

test("a dropped connection or a 502 gets a second try", async () => {
  const site = await servePlainStore();
  const [mug, pen] = [
    [undefined, productPage("Mug")],
    [{ status: 502 }, productPage("Pen")],
  ];
  site.routes["/product/mug"] = (_, request) => mug.shift() ?? void request.destroy();
  site.routes["/product/pen"] = () => pen.shift();

  expect(await crawlOnce(site.url)).toMatchObject({ ids: ["mug", "pen"], warnings: "" });
});

describe("a bound", () => {
  test.each([
    [{ requests: 12 }, /limit of 12 requests/],
    [{ bytes: 2 ** 12 }, /limit of [\d.]+ MB/],
  ])("of %j stops the crawl, says so, and drops nothing", async (bounds, warning) => {
    const [site, crawl] = [await servePlainStore(names(20)), crawlingInto()];
    await crawl(site.url);
    site.requests.length = 0;

    const { ids, warnings } = await crawl(site.url, { bounds });

    expect(ids).toHaveLength(20);
    expect(warnings).toMatch(warning);
    expect(site.requests.length).toBeLessThanOrEqual(12);
  });

  test("on time ends a reply that never does", async () => {
    const site = await servePlainStore();
    site.routes["/product/pen"] = (_, __, response) => void response.write("<html>");

    const { ids, warnings } = await crawlOnce(site.url, { bounds: { timeMs: 2000 } });

    expect(ids).toEqual(["mug"]);
    expect(warnings).toMatch(/cut short: it reached the limit of 2 seconds/);
  });

  test("on one reply counts its bytes unpacked, and costs only that page", async () => {
    const site = await servePlainStore();
    site.routes["/product/mug"] = { headers: { "content-encoding": "gzip" }, body: gzipSync(Buffer.alloc(2 ** 21)) };

    const { ids, warnings } = await crawlOnce(site.url, { bounds: { replyBytes: 2 ** 20 } });

    expect(ids).toEqual(["pen"]);
    expect(warnings).toMatch(/mug was not read: it is over the limit of 1 MB/);
  });

  test.each([
    [500, /6 addresses in a row failed/, 12],
    [403, /10 pages in a row were refused/, 10],
  ])(
    "on failures spares a site that answers %i, and the next pass starts elsewhere",
    async (status, warning, asked) => {
      const [site, crawl] = [await servePlainStore(names(15)), crawlingInto()];
      for (const name of names(10)) site.routes[`/product/${name}`] = { status };

      expect((await crawl(site.url)).warnings).toMatch(warning);
      expect(productRequests(site)).toHaveLength(asked);
      await crawl(site.url);
      expect((await crawl(site.url)).ids).toHaveLength(5);
    },
  );

  test("on one pass still lets later passes read the rest", async () => {
    const [site, crawl] = [await servePlainStore(names(25)), crawlingInto()];
    const counts = [];
    for (let pass = 0; pass < 3; pass++) counts.push((await crawl(site.url, { bounds: { requests: 18 } })).ids.length);

    expect(counts).toEqual([9, 18, 25]);
  });
});

describe("a later pass", () => {
  test("asks only whether each address has changed, and still sees a change", async () => {
    const [site, crawl] = [await serveShopify(3, { hasEtags: true }), crawlingInto()];
    const first = await crawl(site.url);
    site.requests.length = 0;

    expect(await crawl(site.url)).toEqual(first);
    expect(site.requests.filter(({ status }) => status === 200)).toEqual([]);

    site.products[0].title = "Storm lantern";
    expect((await crawl(site.url)).products.map(({ title }) => title)).toContain("Storm lantern");
  });

  test("reads a product page again when its lastmod moves, or after an hour", async () => {
    const [site, crawl, now] = [await servePlainStore(), crawlingInto(), Date.now()];
    const list = (date) =>
      sitemap(site.url, [
        ["/product/mug", date],
        ["/product/pen", "2026-01-01"],
      ]);
    site.routes["/sitemap.xml"] = list("2026-01-01");
    await crawl(site.url, { now });
    site.requests.length = 0;
    Object.assign(site.routes, { "/sitemap.xml": list("2026-02-02"), "/product/mug": productPage("Mug", "9.00") });

    const { products } = await crawl(site.url, { now: now + 600_000 });

    expect(productRequests(site).map(({ path }) => path)).toEqual(["/product/mug"]);
    expect(products.map(({ variants }) => variants[0].priceE4).sort()).toEqual([120_000, 90_000]);
    await crawl(site.url, { now: now + HOUR_MS });
    expect(productRequests(site).map(({ path }) => path)).toEqual(["/product/pen"]);
  });

  test("does not read a whole site because its sitemap dates every page now", () => {
    const pages = names(400).map((url) => ({ url, lastmod: "now" }));
    const history = ({ url }) => ({
      stamp: { lastmod: "then", checkedAt: 400 - Number(url.slice(5)) },
      hadProduct: true,
    });

    expect([...selectDuePages(pages, history, { now: 500, isAfresh: false })]).toEqual(pages.slice(250).reverse());
  });

  test("takes undated pages fifty at a time, oldest first, unless a person asked", async () => {
    const [site, crawl, now] = [await servePlainStore(names(60)), crawlingInto(), Date.now()];
    const pass = async (options) => {
      expect((await crawl(site.url, options)).ids).toHaveLength(60);
      return productRequests(site).map(({ path }) => path);
    };
    await pass({ now });

    const [second, third] = [await pass({ now: now + 1 }), await pass({ now: now + 2 })];

    expect([second.length, new Set([...second, ...third]).size]).toEqual([50, 60]);
    expect(await pass({ now: now + 3, isAfresh: true })).toHaveLength(60);
  });
});
