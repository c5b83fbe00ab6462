import { describe, expect, test } from "vitest";
import { replyToCase } from "../../../server/desk/cases/reply.ts";
import { axeViolations, hasChromium, isFocused, PHONE, useStorefronts } from "../../support/browser.ts";
import { helpfulModel } from "../../support/models.ts";
import { FULL_STORE, importShopifyCap } from "../../support/panel-states.ts";

const DIRECT = { ...FULL_STORE, claude: undefined };

describe.skipIf(!hasChromium)("a shopper in the panel", () => {
  const visit = useStorefronts();

  test.each([
    ["direct", undefined, "Automatic reply", "Closest passage, quoted from the store"],
    ["claude", helpfulModel, "Chosen by AI", "Quoted from the store"],
  ])("gets a product, a policy and an order in %s mode, and is told which", async (mode, claude, label, caption) => {
    const { site, shop, page, panel, open, say, press } = await visit({ claude });
    await open();
    expect(await panel.textContent()).toContain("AI assistant");

    const cards = await say("mugs under $15");
    const card = cards.getByRole("listitem").filter({ hasText: "Harbor Mug" });
    expect(await card.textContent()).toContain("From $12.50");
    expect(await card.getByRole("link").getAttribute("href")).toBe(`${site.url}/products/harbor-mug`);
    expect(await cards.locator(".verdict").textContent()).toBe(label);

    const quote = (await say("can I return printed items?")).getByRole("figure").first();
    expect(await quote.textContent()).toMatch(new RegExp(`^${caption}.*Printed items cannot be returned\\.`));
    expect(await quote.getByRole("link").getAttribute("href")).toContain(`${site.url}/pages/policies#`);

    await say("where is my order?");
    await panel.getByLabel("Order number").fill("1042");
    await panel.getByLabel("Email or phone").fill("stranger@example.com");
    expect(await (await press("Show order")).textContent()).toContain("couldn’t match those details");
    expect(await panel.getByLabel("Order number").inputValue()).toBe("1042");
    // As a phone's address book copies it, with direction marks and a hyphen that does not break.
    await panel.getByLabel("Email or phone").fill("\u202a+1 (202) 555\u20110142\u202c");
    const order = (await press("Show order")).getByRole("article");
    expect(await order.textContent()).toMatch(/^Shipped.*Order #1042.*PP123.*2 × Harbor Mug.*As of/);
    expect(await order.getByRole("link").getAttribute("target")).toBe("_blank");
    const [log, shown] = [await panel.getByRole("log").boundingBox(), await order.boundingBox()];
    expect(shown.y + shown.height, "the order is in view").toBeLessThan(log.y + log.height);

    expect(await panel.getByRole("textbox").count()).toBe(1);
    expect((await shop.rows("turns")).map((turn) => turn.mode)).toEqual([mode, mode, mode, "direct", "direct"]);
    expect(await axeViolations(page)).toEqual([]);
  });

  test("is offered the page's product, picks an option, and follows a cart link", async () => {
    const { site, shop, page, panel, seen, open, say, press } = await visit({
      ...DIRECT,
      path: "/products/summit-hoodie?email=a@b.c&product=summit-hoodie&variant=9#top",
    });
    await importShopifyCap(shop);
    await open();

    await panel.getByText("Ask about Summit Hoodie").waitFor();
    const details = await press("Details of Summit Hoodie");
    await details.getByRole("button", { name: "X-Large Sold out" }).waitFor();
    expect(await (await say("does this come in XL?")).textContent()).toContain("X-Large: Sold out");
    expect(seen.asks[0].page).toBe(`${site.url}/products/summit-hoodie?product=summit-hoodie&variant=9`);

    await say("Mariner Cap");
    expect(await panel.getByRole("link", { name: "Add to cart" }).count()).toBe(0);
    const olive = await press("Olive");
    expect(await olive.getByRole("button", { pressed: true }).textContent()).toContain("Olive");
    await olive.getByRole("link", { name: "Add to cart" }).click();
    await page.waitForURL(/\/cart\/add\?id=72&quantity=1\b/);
  });

  test("sees a comparison side by side, an itemised estimate, and other sections", async () => {
    const { open, say, answerTo } = await visit(DIRECT);
    await open();

    const comparison = await say("Harbor Mug or Trail Bottle, what's the difference?");
    expect(await comparison.getByRole("columnheader").allTextContents()).toEqual(["Harbor Mug", "Trail Bottle"]);

    const estimate = await say("how much for 20 Market Totes?");
    expect(await estimate.locator(".estimate").textContent()).toBe(
      "The minimum is 72, so this is priced at 72 and not 20.72 × $6.10$439.20Setup, 1 color$55.00Estimate$494.20" +
        "Not included: Artwork repair, shipping, and tax.",
    );

    const quote = await say("what does the warranty cover if it arrives broken?");
    expect(await quote.getByRole("listitem").allTextContents()).toEqual(["cracked handles", "peeling print"]);
    const other = quote.locator(".others button").first();
    const section = await answerTo(() => other.click());
    expect(await section.getByRole("figure").getByRole("heading").textContent()).toBe(await other.textContent());
  });

  test("finds the transcript, the rating, the draft and the open panel after following a card", async () => {
    const { shop, page, panel, field, turns, launcher, open, say } = await visit();
    await open();
    await say("harbor mug");
    await panel.getByRole("button", { name: "Not helpful" }).click();
    await expect.poll(async () => (await shop.rows("turns"))[0].rating).toBe("down");
    await field.fill("does this come in white?");

    await panel.getByRole("link", { name: "Harbor Mug" }).click();
    await page.waitForURL("**/products/harbor-mug");

    await panel.getByRole("button", { name: "Not helpful", pressed: true }).waitFor();
    expect(await isFocused(field), "a page load takes no focus").toBe(false);
    await field.press("Enter");
    await panel.getByText("White: Sold out").waitFor();
    expect(await turns.count()).toBe(2);
    await page.keyboard.press("Escape");
    await panel.waitFor({ state: "hidden" });
    expect(await isFocused(launcher)).toBe(true);
  });

  test("on a phone, reaches a person, sends a case that is filled in, and later reads the reply", async () => {
    const { shop, page, panel, open, say, press } = await visit({
      ...DIRECT,
      tab: PHONE,
      path: "/products/trail-bottle",
    });
    await open();
    expect(await panel.boundingBox()).toEqual({ x: 0, y: 0, ...PHONE.viewport });
    await say("harbor mug for buyer@example.com.");

    const handoff = await press("Talk to a person");

    expect(await handoff.getByRole("link").evaluateAll((links) => links.map(({ href }) => href))).toEqual([
      "mailto:help@example.com",
      "tel:+12025550100",
    ]);
    expect(await panel.getByLabel("Your email").inputValue()).toBe("buyer@example.com");
    expect(await panel.getByLabel("What do you need?").inputValue()).toBe("harbor mug for buyer@example.com.");
    await page.route("**/v1/cases", (route) => route.abort(), { times: 1 });
    await panel.getByRole("button", { name: "Send to the store" }).click();
    await panel.getByRole("alert").getByText("Your message is still here").waitFor();
    await panel.getByRole("button", { name: "Send to the store" }).click();
    await panel.getByText("Your message is with the store").waitFor();
    const [{ reference }, another] = await shop.rows("cases");
    expect([await panel.getByText(reference).count(), another]).toEqual([1, undefined]);
    await panel.getByRole("button", { name: "Assistant" }).click();
    await panel.getByRole("button", { name: "See your messages with the store" }).waitFor();
    expect(await handoff.getByRole("link").count(), "the ways to reach the store stay").toBe(2);
    expect(await panel.locator(".chips").count(), "a receipt brings no product chips").toBe(0);

    await replyToCase(shop.desk, reference, "We have <b>plenty</b>.");
    await page.reload();
    await panel.getByRole("article").getByText("We have <b>plenty</b>.").waitFor();
    await panel.getByRole("button", { name: "Assistant" }).click();
    await panel.getByRole("button", { name: "Details of Trail Bottle" }).waitFor();

    await panel.getByRole("link", { name: "Harbor Mug" }).click();
    await page.waitForURL("**/products/harbor-mug");
    await open();
  });

  test("reads the page's language, and fetches no other", async () => {
    const { page, panel, seen, say } = await visit({
      page: { lang: "de-AT" },
      config: { wording: { de: { send: "Los" } } },
    });

    await page.getByRole("button", { name: "Fragen" }).click();
    await panel.getByRole("button", { name: "Los" }).waitFor();

    expect(await (await say("how much for 250 Market Totes?")).textContent()).toMatch(/Setup, 1 Farbe.*\$\s1\.405,00/);
    expect(seen.requests.filter((url) => url.includes("wording"))).toEqual([expect.stringContaining("wording.de.")]);

    await page.evaluate(() => document.documentElement.setAttribute("lang", "ar"));
    await panel.getByRole("button", { name: "إرسال", exact: true }).waitFor();
    expect([await panel.getAttribute("dir"), await panel.getAttribute("lang")]).toEqual(["rtl", "ar"]);
  });

  test("has each answer put into the live region once, and none of a restored transcript", async () => {
    const { page, panel, open, say, call } = await visit({ claude: helpfulModel });
    await page.addInitScript(listenLikeAScreenReader);
    await page.reload();
    await open();

    await say("bottles");
    await call("close");
    await Promise.all([page.waitForResponse("**/v1/conversation"), call("open")]);
    await say("where is my order?");

    const heard = await page.evaluate(() => window.heard.join("|"));
    expect([heard.match(/Trail Bottle/g).length, heard.match(/what I found/g).length]).toEqual([1, 1]);
    expect(heard).not.toContain("bottles");
    await page.reload();
    await panel.getByText("Trail Bottle").waitFor();
    expect(await page.evaluate(() => window.heard)).toEqual([]);
  });
});

/** Notes the text that is added to a live region which was there already. */
function listenLikeAScreenReader() {
  window.heard = [];
  const isLive = (element) => element.closest?.("[aria-live]")?.getAttribute("aria-live") === "polite";
  const spoken = (node) =>
    node.nodeType === Node.TEXT_NODE
      ? isLive(node.parentElement)
        ? node.data
        : ""
      : [...node.childNodes].map(spoken).join("");
  const observer = new MutationObserver((records) => {
    const added = records.filter(({ target }) => isLive(target)).flatMap(({ addedNodes }) => [...addedNodes]);
    window.heard.push(
      ...added
        .filter((node) => node.isConnected)
        .map(spoken)
        .filter(Boolean),
    );
  });
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    observer.observe(root, { childList: true, subtree: true });
    return root;
  };
}
