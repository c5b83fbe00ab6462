// Every name here resolves, by an injected resolver, to this test's own servers on 127.0.0.1.

import { fetch } from "undici";
import { expect, test } from "vitest";
import { guardedAgent, isPublic } from "../../../server/sources/crawl/connection.ts";
import { download } from "../../../server/sources/crawl/download.ts";
import { crawlOnce, links, page, redirect, servePlainStore, serveSite, sitemap } from "../../support/storefronts.ts";

const resolve = async () => [{ address: "127.0.0.1", family: 4 }];
const hostsOf = (site) => [...new Set(site.requests.map(({ url }) => url.hostname))];

test("only an address that the whole internet can reach is public", () => {
  const inside = `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.16.0.1 172.31.255.255 192.168.1.1 198.18.0.1
    224.0.0.1 255.255.255.255 :: ::1 fe80::1 fc00::1 fd12::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::ffff:7f00:1 ::a00:1
    64:ff9b::a00:1 2002:a00:1::1 2001:db8::1`;
  const outside = "11.0.0.1 172.32.0.1 100.128.0.1 2a00::1 ::ffff:11.0.0.1 64:ff9b::b00:1";

  expect(inside.split(/\s+/).filter(isPublic)).toEqual([]);
  expect(outside.split(" ").filter((address) => !isPublic(address))).toEqual([]);
});

test("the origin that the merchant gave may be local, and no other may, by name or by number", async () => {
  const [given, other] = [await serveSite({ "/": "given" }), await serveSite({ "/": "other" })];
  const dispatcher = guardedAgent(new URL(`http://shop.test:${given.port}`), resolve);
  const get = (address) =>
    fetch(address, { dispatcher }).then(
      (reply) => reply.text(),
      (error) => error.cause.message,
    );

  expect(await get(`http://shop.test:${given.port}`)).toBe("given");
  for (const host of [
    `shop.test:${other.port}`,
    `cdn.test:${given.port}`,
    `127.0.0.1:${given.port}`,
    `2130706433:${other.port}`,
  ]) {
    expect(await get(`http://${host}`)).toMatch(/is a private address/);
  }
  expect([given.requests.length, other.requests.length]).toEqual([1, 0]);
  await dispatcher.destroy();
});

test("a name is looked up once for a connection, so its answer cannot change after the check", async () => {
  const site = await serveSite({ "/returns": page("Returns", "<p>Yes.</p>") });
  const asked = [];

  await download(`http://shop.test:${site.port}/returns`, (name) => resolve(asked.push(name)));

  expect(asked).toEqual(["shop.test"]);
});

test("a redirect to the site's www is refused when that is a private address, in a crawl and in a download", async () => {
  const site = await servePlainStore();
  const shop = `http://shop.test:${site.port}`;
  site.routes["/sitemap.xml"] = sitemap(shop, ["/product/mug", "/product/pen"]);
  site.routes["/product/pen"] = redirect(`http://www.shop.test:${site.port}/returns`);

  const { ids, warnings } = await crawlOnce(shop, { resolve, bounds: { gapMs: 0 } });

  expect(ids).toEqual(["mug"]);
  expect(warnings).toMatch(/www.shop.test, at 127.0.0.1, is a private address/);
  await expect(download(`${shop}/product/pen`, resolve)).rejects.toThrow(/is a private address/);
  expect(hostsOf(site)).toEqual(["shop.test"]);
});

test("no link, sitemap, API address or redirect leads the crawl to another site", async () => {
  const [site, elsewhere] = [await servePlainStore(), await serveSite({ "*": page("Returns", "<p>Never.</p>") })];
  Object.assign(site.routes, {
    "/robots.txt": `Sitemap: ${elsewhere.url}/sitemap.xml`,
    "/": {
      headers: { link: `<${elsewhere.url}/wp-json/>; rel="https://api.w.org/"` },
      body: page("Shop", links({ [`${elsewhere.url}/faq`]: "FAQ", "/returns": "Returns", "/warranty": "Warranty" })),
    },
    "/warranty": redirect(`${elsewhere.url}/warranty`),
    "/sitemap.xml": sitemap(site.url, ["/product/mug", `${elsewhere.url}/product/pen`]),
  });

  const { ids, pages, warnings } = await crawlOnce(site.url);

  expect({ ids, pages }).toEqual({ ids: ["mug"], pages: ["/returns"] });
  expect(warnings).toMatch(/warranty was not read: it leads to another site/);
  expect(warnings).toMatch(/on another site: 2 links/);
  expect(elsewhere.requests).toEqual([]);
});

test("a home page that has moved is named, and not followed", async () => {
  const elsewhere = await servePlainStore();
  const site = await serveSite({ "*": redirect(elsewhere.url) });

  await expect(crawlOnce(site.url)).rejects.toThrow(`leads to another site, ${elsewhere.url}. If that is your store`);
  expect(elsewhere.requests).toEqual([]);
});

test.each([
  ["?page_id=5", "?page_id=5"],
  ["?preview_key=hunter2", ""],
])("a page that is fetched with %s is linked with %j", async (query, kept) => {
  const site = await serveSite({ "/returns": page("Returns", "<p>Yes.</p>") });

  expect((await download(`${site.url}/returns${query}`)).url).toBe(`${site.url}/returns${kept}`);
});
