import { describe, expect, test } from "vitest";
import { hasChromium, startStorefront, useChromium } from "../support/browser.ts";
import { serve } from "../support/cli.ts";
import { feed } from "../support/fixtures.ts";
import { helpfulModel } from "../support/models.ts";
import { openShop, tempFolder } from "../support/shop.ts";

const STRICT_POLICY = (widget) => ({
  "content-security-policy": `default-src 'none'; script-src ${widget}; connect-src ${widget}; img-src 'self'; require-trusted-types-for 'script'`,
});

describe.skipIf(!hasChromium)("in Chromium", () => {
  const openTab = useChromium();

  async function visit({ headers, tab, config, ...options } = {}) {
    const site = await startStorefront(headers);
    const shop = await openShop({ ...options, config: { store: { name: "Acme", url: site.url }, ...config } });
    site.widgetAt = shop.url;
    return { site, shop, ...(await openTab(site.url, tab)) };
  }

  test.each([
    ["direct", undefined],
    ["claude", helpfulModel],
  ])("a page on another origin gets a product, a policy and an order answer in %s mode", async (mode, claude) => {
    const { site, shop, panel, open, say } = await visit({ claude, headers: STRICT_POLICY });
    await open();
    expect(await panel.textContent()).toContain("AI assistant");

    await say("mugs under $15");
    const card = panel.getByRole("listitem").filter({ hasText: "Harbor Mug" });
    expect(await card.textContent()).toContain("From $12.50");
    expect(await card.getByRole("link").getAttribute("href")).toBe(`${site.url}/products/harbor-mug`);

    await say("can I return printed items?");
    const quote = panel.getByRole("figure");
    expect(await quote.textContent()).toMatch(/quoted from the store.*Printed items cannot be returned\./i);
    expect(await quote.getByRole("link").getAttribute("href")).toBe(`${site.url}/pages/policies`);

    await say("where is my order?");
    await panel.getByLabel("Order number").fill("1042");
    await panel.getByLabel("Email or phone").fill("stranger@example.com");
    await panel.getByRole("button", { name: "Show order" }).click();
    await panel.getByText("couldn’t match those details").waitFor();
    await panel.getByText("Looking…").waitFor({ state: "detached" });
    await panel.getByLabel("Email or phone").fill("shopper@example.com");
    await panel.getByRole("button", { name: "Show order" }).click();
    expect(await panel.getByRole("article").textContent()).toMatch(
      /^Shipped.*Order #1042.*PP123.*2 × Harbor Mug.*As of/,
    );

    await panel.getByText("Looking…").waitFor({ state: "detached" });
    expect(await panel.getByRole("textbox").count()).toBe(1);
    expect(await panel.getByText("Written by AI").count()).toBe(claude ? 1 : 0);
    expect((await shop.rows("turns")).map((turn) => turn.mode)).toEqual([mode, mode, mode, "direct", "direct"]);
  });

  test("before the shopper shows intent there is one request and nothing stored", async () => {
    const { site, shop, page, seen } = await visit();
    await page.getByRole("button", { name: "Ask" }).waitFor();
    expect(seen.requests).toEqual([`${site.url}/`, `${shop.url}/widget.js`]);
    expect(await page.evaluate(() => sessionStorage.length + localStorage.length + document.cookie.length)).toBe(0);
  });

  test("markup in a record, in prose or in a message stays text", async () => {
    const markup = "<img src=x onerror=document.title='ran'>";
    const { page, panel, open, say } = await visit({
      files: { "feed.json": feed({ products: [{ id: "a", title: `Mug ${markup}`, url: "javascript:alert(1)" }] }) },
      config: { verbs: { tell_shopper: 3 }, widget: { greeting: `</script>${markup}` } },
      claude: [{ call: ["search_catalog", { query: "mug" }] }, { say: `**${markup}**` }],
    });
    await open();

    await say(`mug ${markup}`);

    await panel.getByText("Written by AI").waitFor();
    expect(await panel.getByText(markup).count()).toBe(4);
    expect(await panel.locator("img, a").count()).toBe(0);
    expect(await page.title()).toBe("Shop");
  });

  test("the conversation outlives a page load, and Escape gives the focus back to the launcher", async () => {
    const { page, panel, open, say } = await visit();
    await open();
    await say("harbor mug");
    await panel.getByText("Dishwasher safe.").waitFor();
    await panel.getByText("Looking…").waitFor({ state: "detached" });

    await panel.getByRole("link", { name: "Harbor Mug" }).click();
    await page.waitForURL("**/products/harbor-mug");
    await panel.getByText("Dishwasher safe.").waitFor();
    await say("does this come in white?");

    await panel.getByText("White: Sold out").waitFor();
    await page.keyboard.press("Escape");
    await panel.waitFor({ state: "hidden" });
    expect(await page.getByRole("button", { name: "Ask" }).evaluate((button) => button.matches(":focus"))).toBe(true);
  });

  test("an answer that was lost on the way can be tried again, and is not charged twice", async () => {
    const { shop, page, panel, open, say } = await visit({ claude: helpfulModel });
    const loseTheAnswer = async (route) => {
      await (await route.fetch()).body();
      await route.abort();
    };
    await page.route("**/v1/ask", loseTheAnswer, { times: 1 });
    await open();
    await say("bottles");

    await panel.getByRole("button", { name: "Try again" }).click();

    await panel.getByText("Trail Bottle").waitFor();
    expect(shop.standIn.requests).toHaveLength(2);
  });

  test("on a site that is not listed, the panel says so calmly and the console says why", async () => {
    const { site, panel, seen, open, say } = await visit({ config: { origins: [] } });
    await open();
    await say("mugs");
    await panel.getByText("can’t be reached right now").waitFor();
    expect(seen.warnings).toEqual([expect.stringContaining(`${site.url} is not among its origins`)]);
  });

  test("on a phone the panel fills the screen, and a person is one tap away", async () => {
    const viewport = { width: 375, height: 667 };
    const store = { url: "https://shop.example.com", contact: { email: "help@example.com" } };
    const site = await startStorefront();
    site.widgetAt = (await openShop({ config: { store, origins: [site.url] } })).url;
    const { panel, open } = await openTab(site.url, { viewport, hasTouch: true, isMobile: true });
    await open();

    await panel.getByRole("button", { name: "Talk to a person" }).tap();

    expect(await panel.getByRole("link", { name: "help@example.com" }).getAttribute("href")).toBe(
      "mailto:help@example.com",
    );
    expect(await panel.boundingBox()).toEqual({ x: 0, y: 0, ...viewport });
  });

  test("everything that the demo's home page suggests gets its answer", async () => {
    const { url } = await serve(["--demo", "--dir", tempFolder()]);
    const { page, panel } = await openTab(url, { viewport: { width: 1600, height: 1000 } });
    const answers = [
      /Harbor Mug/,
      /\$1,405\.00/,
      /Returning printed items/,
      /Find your order/,
      /can’t refund, cancel or change/,
    ];
    const suggestions = await page.locator("[data-ask]").all();
    expect(suggestions).toHaveLength(answers.length);

    for (const [index, suggestion] of suggestions.entries()) {
      await suggestion.dispatchEvent("click");
      await panel.getByText(answers[index]).first().waitFor();
    }

    expect(await page.locator("main").textContent()).toMatch(/#1042.*shopper@example\.com/);
    await page.evaluate(() => window.Floorwalker("ask", "#1042 shopper@example.com"));
    expect(await panel.getByRole("article").textContent()).toMatch(/^Shipped/);
  });
});
