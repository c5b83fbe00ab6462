import { describe, expect, test, vi } from "vitest";
import { syncSources } from "../../../server/sources/sync/sync.ts";
import { signIn } from "../../console/founder.ts";
import { order, product, startShopify } from "../../sources/connectors/stand-ins/shopify.ts";
import { axeViolations, hasChromium, openStorefront, PHONE, shopperOn, useChromium } from "../../support/browser.ts";

describe.skipIf(!hasChromium)("what a chat earns", () => {
  const openTab = useChromium();

  test("a click, the cart, the order and the thank-you page reach the founder's page", async () => {
    const shopify = await startShopify();
    const sources = [{ ...shopify.entry, pages: false }];
    const { site, shop } = await openStorefront({ files: {}, config: { sources }, environment: shopify.environment });
    shopify.now = shop.now;
    shopify.store.products.push(product(1, { onlineStoreUrl: `${site.url}/products/mug-1` }));
    const sync = () => syncSources(shop.config().sources, shop);
    const stored = (table, matching) =>
      vi.waitFor(async () => expect(await shop.rows(table)).toContainEqual(expect.objectContaining(matching)), 10_000);
    function checkOut(number, properties = []) {
      shop.passMinutes(1);
      const at = new Date(shop.now()).toISOString();
      const lineItems = [{ title: "Mug 1", quantity: 1, currentQuantity: 1, customAttributes: properties }];
      shopify.store.orders.push(order(number, { processedAt: at, updatedAt: at, lineItems }));
    }
    async function thank(page, number) {
      await page.goto(`${site.url}/thanks`);
      await page.waitForFunction(() => window.Floorwalker?.isLoaded);
      await shopperOn(page).call("order", number);
    }
    await sync();

    const first = await openTab(site.url, PHONE);
    await first.open();
    await first.say("Mug 1");
    await first.panel.getByRole("link", { name: "Mug 1" }).first().click();
    await first.page.waitForURL("**/products/mug-1");
    await first.open();
    await first.panel.getByRole("link", { name: "Add to cart" }).last().click();
    await first.page.waitForURL(/\/cart\/add/);
    const value = new URL(first.page.url()).searchParams.get("properties[_floorwalker]");
    checkOut(1001, [{ key: "_floorwalker", value }]);
    await stored("tallies", { name: "cart_click" });

    // This shopper buys without a chat, chats on the thank-you page, loads it again, and then buys once more.
    const second = await openTab(site.url, PHONE);
    checkOut(1002);
    await thank(second.page, "#1002");
    expect(second.seen.requests.filter((url) => url.startsWith(shop.url) && !url.endsWith("/widget.js"))).toEqual([]);
    await second.open();
    await second.say("Do you sell kayaks?");
    await second.call("close");
    await thank(second.page, "#1002");
    checkOut(1003);
    await thank(second.page, 1003);
    await stored("order_claims", { number: "1003" });
    for (const { page } of [first, second]) expect(await page.context().cookies()).toEqual([]);
    shop.passMinutes(10);
    await sync();

    const { page } = await openTab(`${shop.url}/healthz`, PHONE);
    const [name, session] = (await signIn(shop)).cookie.split("=");
    await page.context().addCookies([{ name, value: session, url: shop.url }]);
    await page.goto(`${shop.url}/console`);
    await page.getByText("2 orders followed a chat, for CA$80.00.").first().waitFor();
    await page.getByRole("link", { name: "Chart" }).click();
    await page.getByText("Each day's figures").click();
    const text = await page.locator("main").textContent();
    expect(text).toMatch(/followed a chat2.*CA\$80\.00.*1 by the cart link's mark, and 1 by the thank-you page/);
    expect(text).toMatch(/Answered1 \(50%\).*Clicks to a product1Clicks to the cart1.*Do you sell kayaks\?/);
    expect(await page.getByRole("img", { name: /^Revenue by day.*CA\$80\.00/ }).isVisible()).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    expect(await axeViolations(page)).toEqual([]);
  });
});
