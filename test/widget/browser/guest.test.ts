// The widget as a guest on pages that are strict, old, or changed by other scripts. test/slow/ has odder ones.

import { describe, expect, test } from "vitest";
import { hasChromium, isFocused, PHONE, useStorefronts } from "../../support/browser.ts";
import { feed } from "../../support/fixtures.ts";

const STUB = "<script>window.Floorwalker ??= (...call) => (window.Floorwalker.q ??= []).push(call)</script>";
const TAG = '<script async src="WIDGET/widget.js"></script>';

describe.skipIf(!hasChromium)("on the merchant's page", () => {
  const visit = useStorefronts();

  test("hidden empty elements and the root font size change no measure", async () => {
    const { site, page, panel, field, launcher, open, call } = await visit();
    async function measures() {
      const button = await launcher.boundingBox();
      await open();
      const chip = panel.getByRole("button", { name: "Where is my order?" });
      const sizes = await Promise.all(
        [chip, field].map((part) => part.evaluate((it) => [it.offsetWidth, it.offsetHeight])),
      );
      const frame = await panel.boundingBox();
      await call("close");
      return { button, sizes, frame };
    }
    const bare = await measures();

    for (const size of ["62.5%", "50px"]) {
      site.page = { head: `<style>div:empty, :empty { display: none } html { font-size: ${size} }</style>` };
      await page.reload();
      expect(await measures()).toEqual(bare);
    }
  });

  test("a strict content security policy with Trusted Types sees no violation", async () => {
    const policy =
      "default-src 'none'; script-src WIDGET; connect-src WIDGET; img-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'";
    const { page, launcher, panel, open, say } = await visit({ page: { policy } });
    await page.addInitScript(() => {
      window.violations = [];
      addEventListener("securitypolicyviolation", (event) => window.violations.push(event.violatedDirective));
    });
    await page.reload();

    expect(await launcher.evaluate((button) => getComputedStyle(button).backgroundColor)).toBe("rgb(31, 79, 216)");
    await open();
    expect(await (await say("bottles")).textContent()).toContain("Trail Bottle");

    expect((await panel.boundingBox()).width).toBe(400);
    expect(await page.evaluate(() => window.violations)).toEqual([]);
  });

  test("under a phone's keyboard the field and the newest message stay in view", async () => {
    const { page, panel, field, open, say } = await visit({ tab: PHONE });
    await open();
    for (const message of ["mugs", "where is my order?"]) await say(message);
    const sizes = await panel.getByRole("textbox").evaluateAll((all) => all.map((it) => getComputedStyle(it).fontSize));
    const newest = (await say("harbor mug")).getByRole("link", { name: "Harbor Mug" });

    await field.focus();
    // No browser here has a keyboard. This is what one does: the visual viewport shrinks and pans, and the page does not.
    await page.evaluate(() => {
      Object.defineProperties(visualViewport, { height: { value: 330 }, offsetTop: { value: 40 } });
      visualViewport.dispatchEvent(new Event("resize"));
    });

    const isIn = (outer, box) => box.y >= outer.y && box.y + box.height <= outer.y + outer.height;
    await expect.poll(async () => isIn({ y: 40, height: 330 }, await field.boundingBox())).toBe(true);
    await expect
      .poll(async () => isIn(await panel.getByRole("log").boundingBox(), await newest.boundingBox()))
      .toBe(true);
    expect(sizes).toEqual(["16px", "16px", "16px"]);
    expect(await page.locator("meta[name=viewport]").getAttribute("content")).toBe(
      "width=device-width, initial-scale=1",
    );
  });

  test("the Enter that picks an IME candidate sends nothing, and the next sends once", async () => {
    const { panel, field, seen, open, answerTo } = await visit();
    await open();
    await field.fill("マグ");

    for (const sign of [{ isComposing: true }, { keyCode: 229 }]) {
      for (const key of ["Enter", "Escape"]) await field.dispatchEvent("keydown", { key, ...sign });
    }
    expect([await field.inputValue(), await panel.isVisible()]).toEqual(["マグ", true]);
    await answerTo(() => field.press("Enter"));

    expect(seen.asks.map(({ message }) => message)).toEqual(["マグ"]);
  });

  test("a body that is replaced or morphed gets the widget back, open or closed, with its conversation", async () => {
    const { page, panel, launcher, turns, open, say, call } = await visit();
    const navigations = [
      () => document.body.replaceWith(document.body.cloneNode(true)),
      () => document.body.replaceChildren(document.querySelector("main")),
    ];
    await open();
    await say("bottles");

    for (const navigate of navigations) {
      await page.evaluate(navigate);
      await say("thanks");
      await call("close");
      await page.evaluate(navigate);
      await launcher.waitFor();
      expect(await launcher.count()).toBe(1);
      await open();
    }

    expect(await turns.count()).toBe(3);
    expect(await panel.getByText("Trail Bottle").isVisible()).toBe(true);
  });

  test("a script that runs three times gives one launcher, and a queued question is asked once", async () => {
    const head = `${STUB}<script>Floorwalker("ask", "bottles")</script>`;
    const { shop, page, panel, launcher, seen, call } = await visit({ page: { head, tag: TAG + TAG } });
    await panel.locator(".verdict").waitFor();

    await page.addScriptTag({ url: `${shop.url}/widget.js` });
    await call("close");

    await launcher.waitFor();
    expect([await page.locator("floorwalker-chat").count(), seen.asks.length]).toEqual([1, 1]);
  });

  test.each([
    [
      "cannot be read",
      `for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError") } })`,
    ],
    ["is full", `Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError") }`],
  ])("where storage %s, the chat works from memory", async (_, script) => {
    const { open, say, call } = await visit({ page: { head: `<script>${script}</script>` } });
    await open();
    await say("harbor mug");
    await call("close");
    await open();

    expect(await (await say("does it come in white?")).textContent()).toContain("White: Sold out");
  });

  test("the page's one-key shortcuts fire on the page and never in the panel", async () => {
    const body = `<input id="search" aria-label="Search"><script>
      window.fired = [];
      const shortcut = (isField) => (event) => {
        if (isField(event.target) || !"/sn".includes(event.key)) return;
        fired.push(event.key);
        event.preventDefault();
        search.focus();
      };
      const byName = shortcut((target) => /INPUT|TEXTAREA/.test(target.tagName));
      for (const type of ["keydown", "keypress", "keyup"]) {
        addEventListener(type, byName);
        document.addEventListener(type, byName);
        document.addEventListener(type, byName, true);
      }
      addEventListener("keydown", shortcut((target) => target.matches("input") || target.isContentEditable), true);
    </script>`;
    const { page, field, open } = await visit({ page: { body } });
    await open();

    await page.keyboard.type("pens/sunglasses");

    expect([await field.inputValue(), await isFocused(field)]).toEqual(["pens/sunglasses", true]);
    expect(await page.evaluate(() => window.fired)).toEqual([]);
    await page.getByRole("heading", { name: "A shop" }).click();
    await page.keyboard.press("/");
    expect(await isFocused(page.getByLabel("Search"))).toBe(true);
  });

  test("markup in a record, a passage, prose or a message stays text, and only web addresses are links", async () => {
    const markup = "<img src=x onerror=document.title='ran'>";
    const { page, panel, open, say } = await visit({
      files: {
        "feed.json": feed({ products: [{ id: "a", title: `Mug ${markup}`, url: "javascript:alert(1)" }] }),
        "policy.md": `# Returns\n\nReturns take **\`${markup}\`** days.`,
      },
      config: { verbs: { tell_shopper: 3 }, widget: { greeting: `</script>${markup}` } },
      claude: [{ answer: { products: [{ id: "a", mark: "none", lines: [] }], sentence: `**${markup}**` } }],
    });
    await open();

    await say(`show me a mug ${markup}`);
    await say("what is your return policy?");
    expect(await panel.getByText(markup).count()).toBe(5);

    // The server lets no such address through, so the panel's own check needs an answer made by hand.
    const card = {
      id: "b",
      title: "Cup",
      price: null,
      url: "javascript:a()",
      image: "data:,",
      cartUrl: "javascript:b()",
    };
    const parts = [
      { type: "products", products: [card] },
      { type: "order" },
      { type: "unheard_of" },
      { type: "done", mode: "direct" },
    ];
    const body = parts.map((part) => `data: ${JSON.stringify(part)}\n\n`).join("");
    await page.route("**/v1/ask", (route) => route.fulfill({ body }));
    expect(await (await say("cups")).textContent()).toMatch(/Cup.*Something went wrong/);

    expect(await panel.locator("img, a:not([href^=http])").count()).toBe(0);
    expect(await page.title()).toBe("Shop");
  });
});
