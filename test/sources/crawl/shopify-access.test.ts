import { describe, expect, test } from "vitest";
import { signatureHeaders } from "../../../server/sources/crawl/shopify-access.ts";
import { emptyStore } from "../../support/imports.ts";
import { writeFiles } from "../../support/shop.ts";
import { crawlingInto, crawlOnce, page, serveShopify, serveSite } from "../../support/storefronts.ts";

test.each([
  [{ market: "JPY" }, "CAD", 195_000],
  [{ market: "JPY", isMarketForced: true }, "JPY", 19_500_000],
])("a store with %j has its prices in %s, on every page of the list", async (options, currency, priceE4) => {
  const site = await serveShopify(251, options);

  const { products, findings } = await crawlOnce(site.url);

  expect([products[0], products[250]]).toMatchObject(Array(2).fill({ currency, variants: [{ priceE4 }] }));
  expect(findings.currency).toBe("CAD");
});

test("a robots.txt that closes /policies/ is named, though nothing links to those pages", async () => {
  const site = await serveShopify();
  site.routes["/robots.txt"] = "User-agent: *\nDisallow: /policies/";
  site.routes["/"] = page("Lamps");

  const { warnings, findings } = await crawlOnce(site.url);

  expect(warnings).toMatch(
    /refund-policy was not read: robots.txt .* robots.txt.liquid, or set up the Shopify connector/,
  );
  expect(findings.keptOut).toEqual([`${site.url}/policies/refund-policy`, `${site.url}/policies/shipping-policy`]);
  expect(site.paths().join()).not.toContain("/policies/");
});

describe("a store that limits unsigned crawlers", () => {
  const signature = "sig1=:bm90IHJlYWw=:";
  const variables = (domain, expires = 4_000_000_000) => ({
    SHOPIFY_CRAWL_DOMAIN: domain,
    SHOPIFY_CRAWL_SIGNATURE: signature,
    SHOPIFY_CRAWL_SIGNATURE_INPUT: `sig1=("@authority" "signature-agent");keyid="k";expires=${expires}`,
  });
  const ADVICE = /Shopify limits crawlers.*SHOPIFY_CRAWL_SIGNATURE.*product CSV.*Shopify connector/;

  test("is explained, on this pass and on the next, which makes no request", async () => {
    const [site, crawl] = [await serveShopify(3, { signature }), crawlingInto()];

    await expect(crawl(site.url)).rejects.toThrow(ADVICE);
    site.requests.splice(0);
    await expect(crawl(site.url)).rejects.toThrow(ADVICE);

    expect(site.requests).toEqual([]);
  });

  test("is explained when it refuses even its home page", async () => {
    const site = await serveSite({ "*": { status: 430, headers: { "powered-by": "Shopify" } } });

    await expect(crawlOnce(site.url)).rejects.toThrow(ADVICE);
  });

  test("is read with the signature in the folder's .env", async () => {
    const [site, store] = [await serveShopify(3, { signature }), emptyStore()];
    const lines = Object.entries(variables(site.url)).map(([name, value]) => `${name}='${value}'`);
    writeFiles(store.options.folder, { ".env": lines.join("\n") });

    await store.importPaths([site.url]);

    expect(store.products()).toHaveLength(3);
    expect(site.requests[0].headers["signature-input"]).toContain('("@authority" "signature-agent")');
  });

  test.each([
    [variables("shop.example.com"), "sent only to shop.example.com"],
    [variables("shop.example.com", 1_700_000_000), "expired on 2023-11-14"],
    [{ SHOPIFY_CRAWL_SIGNATURE: signature }, "Set all of"],
  ])("says what is wrong with a signature, and sends it to no other site (%#)", async (environment, cause) => {
    const site = await serveShopify(3, { signature });

    await expect(crawlOnce(site.url, { environment })).rejects.toThrow(cause);

    expect(site.requests.filter(({ headers }) => headers.signature)).toEqual([]);
  });

  test("never gets the signature over plain HTTP", () => {
    const own = { host: "shop.example.com", value: signature, input: "sig1=()" };

    expect(signatureHeaders(own, new URL("https://shop.example.com/a"))).toMatchObject({ signature });
    expect(signatureHeaders(own, new URL("http://shop.example.com/a"))).toEqual({});
  });
});
