import { expect, test } from "vitest";
import { download } from "../../../server/sources/crawl/download.ts";
import { classifyPage } from "../../../server/sources/formats/pages/topics.ts";
import {
  crawlingInto,
  crawlOnce,
  links,
  page,
  productPage,
  RETURNS,
  redirect,
  servePlainStore,
  serveSite,
} from "../../support/storefronts.ts";

const FORM = '<form><label>Password <input type="password" name="password"></label></form>';
const WALLS = [
  ["a password form", page("Returns", `<p>Enter the password to go on.</p>${FORM}`), /behind a password/],
  ["a redirect to one", redirect("/password"), /behind a password/],
  ["a 401", { status: 401 }, /behind a password/],
  ["a challenge with status 200", page("Just a moment...", "<p>Checking that you may pass.</p>"), /a bot wall/],
  ["a challenge with status 403", { status: 403, headers: { "cf-mitigated": "challenge" } }, /a bot wall/],
  ["a challenge with no title", "<html><body>Please verify you are a human to continue</body></html>", /a bot wall/],
  ["a maintenance page", page("Down for maintenance", "<p>Try later.</p>"), /closed for now/],
];

test.each(WALLS)("%s in place of a policy is named, and the earlier policy stays", async (_, wall, cause) => {
  const [site, crawl] = [await servePlainStore(), crawlingInto()];
  const before = await crawl(site.url);
  Object.assign(site.routes, { "/returns": wall, "/password": page("Shop", FORM) });

  const { text, warnings } = await crawl(site.url);

  expect(JSON.parse(text)).toEqual(expect.arrayContaining(JSON.parse(before.text)));
  expect(JSON.parse(text)).toHaveLength(2);
  expect(warnings).toMatch(cause);
});

test.each(WALLS)("%s in front of the whole site is named, and nothing is imported", async (_, wall, cause) => {
  const site = await serveSite({ "*": wall, "/password": page("Shop", FORM) });

  await expect(crawlOnce(site.url)).rejects.toThrow(cause);
});

test.each([
  ["says so", { "/warranty": page("Page not found", "<p>Try the search.</p>") }, /"not found" page/],
  ["says so in German", { "/warranty": page("Seite nicht gefunden", "<p>Schade.</p>") }, /"not found" page/],
  [
    "is what any address gives",
    {
      "*": (url) => page("Oh dear", `<p>We looked high and low for ${url.pathname}. Case ${url.pathname.length}.</p>`),
    },
    /"not found" page/,
  ],
  ["is the home page", { "/warranty": redirect("/") }, /warranty was not read: it leads to/],
  [
    "is an empty shell",
    { "/warranty": '<html><body><div id="app"></div></body></html>' },
    /no text until a script runs/,
  ],
])("a missing page that answers 200 and %s is named, and is not policy", async (_, routes, cause) => {
  const site = await servePlainStore();
  const home = page("Shop", `<p>Pots for all.</p>${links({ "/warranty": "Warranty" })}`);
  Object.assign(site.routes, { "/": home }, routes);

  const { pages, warnings } = await crawlOnce(site.url);

  expect(pages).toEqual(["/delivery", "/returns"]);
  expect(warnings).toMatch(cause);
});

test.each([
  ...WALLS,
  ["a missing page that answers 200", page("Page not found"), /"not found" page/],
  ["a redirect to the home page", redirect("/"), /leads to the home page/],
])("%s is refused when that one address is imported", async (_, wall, cause) => {
  const site = await serveSite({ "/": page("Shop"), "/returns": wall, "/password": page("Shop", FORM) });

  await expect(download(`${site.url}/returns`)).rejects.toThrow(cause);
});

test("a real page is not taken for a wall because of its menu or a word in it", async () => {
  const site = await servePlainStore();
  Object.assign(site.routes, {
    "/returns": `<html><body><div class="login-modal">${FORM}</div><h1>Returns</h1><p>${RETURNS}</p></body></html>`,
    "/delivery": page("Delivery", "<p>Sunday delivery is coming soon. If an address is not found, we call.</p>"),
    "/contact": "<html><body><p>Call 404 555 0100 on weekdays.</p></body></html>",
    "/": page("New pots coming soon", links(Object.fromEntries([..."abcdefgh"].map((name) => [`/${name}`, name])))),
    "/faq": page("FAQ", "<h2>Why is my access denied?</h2><p>Reset your password.</p>"),
  });

  expect(await crawlOnce(site.url)).toMatchObject({
    pages: ["/contact", "/delivery", "/faq", "/returns"],
    warnings: "",
  });
});

test("a product with a policy's name is a product, and one page at two addresses is read once", async () => {
  const site = await servePlainStore([]);
  Object.assign(site.routes, { "/shipping-box": productPage("Shipping box"), "/refunds": site.routes["/returns"] });

  expect(await crawlOnce(site.url)).toMatchObject({ ids: ["shipping-box"], pages: ["/delivery", "/returns"] });
});

test("a policy page is known by its address or its link, in the common languages", () => {
  const isPolicy = (entry) => {
    const [path, text] = entry.split("=");
    return classifyPage(new URL(path, "https://shop.test"), text) !== null;
  };
  const policies = `/pages/faq-1, /shipping_info.html, /refund_returns/, /help/lost-parcel, /x=Terms & Conditions,
    /livraison, /x=Conditions générales de vente, /versandkosten, /x=Rückgabe, /widerrufsrecht, /agb, /x=Envíos y devoluciones,
    /spedizioni, /x=Trocas e devoluções, /verzending, /x=Köpvillkor, /x=Wysyłka, /доставка, /x=返品について, /x=常见问题`;
  const others = `/, /about, /cart, /products/return-of-the-king, /collections/free-shipping, /blogs/news/shipping-update,
    /2024/05/new-returns, /account/returns, /returns.pdf, /what-we-learned-from-a-year-of-shipping-by-bicycle, /helper-apron`;

  expect(policies.split(/,\s+/).filter((entry) => !isPolicy(entry))).toEqual([]);
  expect(others.split(/,\s+/).filter(isPolicy)).toEqual([]);
});
