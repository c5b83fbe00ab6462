// More pages than test/widget/browser/guest.test.ts has time for.

import { describe, expect, test } from "vitest";
import { hasChromium, isFocused, PHONE, shopperOn, signed, useStorefronts } from "../support/browser.ts";
import { serve } from "../support/cli.ts";
import { tempFolder } from "../support/shop.ts";

const TAG = '<script async src="WIDGET/widget.js"></script>';
const style = (css) => ({ head: `<style>${css}</style>`, body: '<p style="height:3000px">Tall</p>' });
const script = (code) => ({ head: `<script>${code}</script>` });

const ODD_PAGES = {
  "is in quirks mode": { doctype: "", ...style("body { font-size: 30px; color: red; line-height: 3 }") },
  "resets everything": style("*:not(head, head *, script), ::before, ::after { all: unset !important }"),
  "styles everything": style(
    "body * { display: flex; margin: 9px; letter-spacing: 3px; transform: scale(1.5); --accent: red }",
  ),
  "hides what is not yet defined": style(":not(:defined) { display: none !important; visibility: hidden }"),
  "transforms its body": style("body { transform: translateZ(0) }"),
  "filters a short body": { head: "<style>body { filter: contrast(1.01); overflow: hidden }</style>" },
  "runs right to left": style("html { direction: rtl }"),
  "has a base address": { head: '<base href="https://elsewhere.example.com/a/">' },
  "allows scripts by nonce alone": { policy: "script-src 'nonce-abc'", attributes: 'nonce="abc"' },
  "has an AMD loader and CommonJS names": script(`var module = { exports: {} }, exports = {}, process = {};
    function define() { throw new Error("Mismatched anonymous define()") } define.amd = {};`),
  "has variables named like the browser's": script('var URL = "/cart", Request = {}, name = "x", Text = "y";'),
  "extends the prototypes": script(`Array.prototype.toJSON = function () { return "[" + this.join() + "]" };
    Array.prototype.each = function () {}; Object.prototype.extend = function () {};`),
  "has the tag in its head, run before there is a body": { head: '<script src="WIDGET/widget.js"></script>', tag: "" },
  "loads the tag as a module": { tag: '<script type="module" src="WIDGET/widget.js"></script>' },
  "adds the tag late, beside another vendor's widget.js": {
    tag: `<script type="text/plain" src="/reviews/widget.js"></script><script>setTimeout(() =>
      document.head.append(Object.assign(document.createElement("script"), { src: "WIDGET/widget.js" })), 200)</script>`,
  },
  "has a language that is no language": { lang: "en_US.UTF-8@euro" },
  "left rubbish in storage": script(
    `for (const key of ["conversation", "unsent"]) sessionStorage["floorwalker:" + key] = "{no"`,
  ),
};

describe.skipIf(!hasChromium)("on odder pages", () => {
  // Playwright turns the back-forward cache off unless told otherwise.
  const visit = useStorefronts({ ignoreDefaultArgs: ["--disable-back-forward-cache"] });
  const corner = ({ x, y, width, height }) => [x + width, y + height, height].map(Math.round);
  const topmost = (page, { x, y }) =>
    page.evaluate((at) => document.elementFromPoint(...at).localName, [x + 20, y + 20]);

  test.each(Object.keys(ODD_PAGES))("the widget sits in its corner and answers on a page that %s", async (name) => {
    const { panel, launcher, seen, open, say, press } = await visit({ page: ODD_PAGES[name] });

    await expect.poll(async () => corner(await launcher.boundingBox()), { timeout: 10_000 }).toEqual([1260, 700, 48]);
    await open();
    await say("harbor mug");
    expect(await (await press(/^White/)).textContent()).toContain("White: Sold out");
    const cell = (await say("how long does shipping take?")).getByRole("cell", { name: "Express" });

    expect(corner(await panel.boundingBox())).toEqual([1260, 700, 680]);
    const look = (it) => ["fontSize", "color", "letterSpacing"].map((property) => getComputedStyle(it)[property]);
    expect(await cell.evaluate(look)).toEqual(["14px", "rgb(27, 31, 35)", "normal"]);
    expect(seen.warnings).toEqual([]);
    await panel.getByRole("button", { name: "Close" }).click();
    await expect.poll(async () => corner(await launcher.boundingBox())).toEqual([1260, 700, 48]);
  });

  test("the launcher comes back to its corner when a transformed body is replaced", async () => {
    const { page, launcher } = await visit({ page: ODD_PAGES["transforms its body"] });
    await launcher.waitFor();

    await page.evaluate(() => document.body.replaceChildren(document.querySelector("main")));

    await expect.poll(async () => corner(await launcher.boundingBox()), { timeout: 10_000 }).toEqual([1260, 700, 48]);
  });

  test("code that a tag manager evaluates finds its server by publicUrl, and says so when it cannot", async () => {
    const evaluated = { tag: '<script>fetch("WIDGET/widget.js").then((reply) => reply.text()).then(eval)</script>' };
    const { shop, page, seen, open, say } = await visit({ page: evaluated });
    await expect.poll(() => seen.warnings).toEqual(["Floorwalker: could not start: set publicUrl"]);

    const { shop: other } = await visit({ config: { publicUrl: shop.url } });
    const withAddress = await (await fetch(`${other.url}/widget.js`)).text();
    await page.addScriptTag({ content: withAddress });
    await open();
    expect(await (await say("bottles")).textContent()).toContain("Trail Bottle");
  });

  test.each([
    ["body { color: #999 }", "light"],
    ["body { background: #0001; color: #fff } html { background: ivory }", "light"],
    ["body { background: linear-gradient(#000, #123); color: #eee }", "dark"],
    ["body { background: color(display-p3 0.1 0.1 0.2) }", "dark"],
    ["html { color-scheme: dark }", "dark"],
  ])("a page with %s gets the %s panel, whatever the device prefers", async (css, theme) => {
    const { panel, open } = await visit({
      page: style(css),
      tab: { colorScheme: theme === "dark" ? "light" : "dark" },
    });
    await open();
    expect(await panel.evaluate((it) => getComputedStyle(it).colorScheme)).toBe(theme);
  });

  test("a consent wall stays above the launcher, and the open panel is above everything", async () => {
    const tag = `${TAG}<aside style="position:fixed;inset:0;z-index:2147483647;background:#eee">Cookies?</aside>`;
    const { page, launcher, field, call } = await visit({ page: { tag } });

    expect(await topmost(page, await launcher.boundingBox())).toBe("aside");
    await call("open");
    expect(await topmost(page, await field.boundingBox())).toBe("floorwalker-chat");
  });

  test("opened from a modal dialog of the page's, the panel works, and Escape closes the panel alone", async () => {
    const body = "<dialog id=cart><button data-floorwalker>Help</button></dialog><script>cart.showModal()</script>";
    const { page, panel, say } = await visit({ page: { body } });

    await page.getByRole("button", { name: "Help" }).click();
    await say("bottles");
    await page.keyboard.press("Escape");

    await panel.waitFor({ state: "hidden" });
    expect(await isFocused(page.getByRole("button", { name: "Help" }))).toBe(true);
  });

  test("a script that removes every unknown element cannot lock the page", async () => {
    const body = `<script>window.removals = 0; new MutationObserver(() => { for (const host of document.querySelectorAll("floorwalker-chat"))
      { host.remove(); removals++ } }).observe(document.body, { childList: true })</script>`;
    const { page } = await visit({ page: { body } });

    await page.waitForFunction(() => window.removals > 3);
    expect(await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 0, "alive")))).toBe("alive");
  });

  test("a page that takes over scrolling and pasting leaves the panel's alone", async () => {
    const head = `<script>for (const type of ["wheel", "paste"]) addEventListener(type, (event) => event.preventDefault(), { passive: false })</script>`;
    const { page, panel, field, open, say } = await visit({ page: { head } });
    await open();
    for (const message of ["mugs", "harbor mug", "bottles"]) await say(message);
    const log = panel.getByRole("log");

    await log.hover();
    await page.mouse.wheel(0, -5000);

    await expect.poll(() => log.evaluate(({ scrollTop }) => scrollTop)).toBe(0);
    const paste = (it) => it.dispatchEvent(new Event("paste", { bubbles: true, composed: true, cancelable: true }));
    expect(await field.evaluate(paste)).toBe(true);
  });

  test("a page from the back-forward cache takes up the later turns, and drops a shopper who signed out", async () => {
    const { site, shop, page, open, say, call } = await visit();
    await call("identify", signed(shop, "shopper@example.com"));
    await open();
    await say("where is my order?");
    await page.evaluate(() => addEventListener("pageshow", ({ persisted }) => Object.assign(window, { persisted })));
    const session = await page.context().newCDPSession(page);
    // Playwright loses track of a page that comes out of the cache, so it is read over the protocol.
    const read = async (expression) => (await session.send("Runtime.evaluate", { expression })).result.value;
    const shown = () => read('window.persisted && document.querySelector("floorwalker-chat").shadowRoot.textContent');
    await page.goto(`${site.url}/next`);
    await call("identify", signed(shop, "shopper@example.com"));
    await shopperOn(page).panel.getByText("#1042").waitFor();
    await say("bottles");

    await read("history.back()");
    await expect.poll(shown, { timeout: 10_000 }).toMatch(/#1042.*Trail Bottle/);

    await read('location.assign("/signed-out")');
    await expect
      .poll(() => read("location.pathname + typeof Floorwalker"), { timeout: 10_000 })
      .toBe("/signed-outfunction");
    await read('Floorwalker("identify", null); setTimeout(() => history.back(), 500)');
    await expect.poll(shown, { timeout: 10_000 }).toMatch(/What do you sell/);
    expect(await shown()).not.toContain("1042");
  });

  test("a tab that was opened from another shares its conversation, and each sees the other's turns", async () => {
    const { page, panel, open, say } = await visit();
    await open();
    await say("harbor mug");

    const [second] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void window.open("/next"))]);
    await shopperOn(second).panel.getByText("Dishwasher safe.").waitFor();
    await shopperOn(second).say("bottles");
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

    await panel.getByText("Trail Bottle").waitFor();
    expect(await panel.locator(".question").allTextContents()).toEqual(["harbor mug", "bottles"]);
  });

  test("nothing is printed, nothing moves under reduced motion, and forced colors keep every edge", async () => {
    const { page, panel, launcher, open, say, press, call } = await visit({
      tab: { reducedMotion: "reduce", forcedColors: "active" },
    });
    const border = (locator) => locator.evaluate((it) => Number.parseFloat(getComputedStyle(it).borderTopWidth));
    expect(await border(launcher)).toBe(1);
    await open();
    expect(await panel.getByRole("log").evaluate((log) => getComputedStyle(log).animationName)).toBe("none");
    await say("harbor mug");
    const chosen = (await press("Navy")).getByRole("button", { name: "Navy" });
    expect([await border(chosen), await border(panel.locator(".question").first())]).toEqual([3, 1]);

    await page.emulateMedia({ media: "print" });
    expect(await panel.isVisible()).toBe(false);
    await call("close");
    expect(await launcher.isVisible()).toBe(false);
  });

  test("the keyboard alone opens the panel, rates an answer and comes back, with the focus always marked", async () => {
    const { page, panel, launcher, field, answerTo } = await visit();
    await launcher.waitFor();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect.poll(() => isFocused(field), { timeout: 10_000 }).toBe(true);
    await page.keyboard.type("bottles");
    await answerTo(() => page.keyboard.press("Enter"));

    await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("Space");

    const rated = panel.getByRole("button", { name: "Not helpful", pressed: true });
    expect(await rated.evaluate((it) => getComputedStyle(it).outlineStyle)).toBe("solid");
    await page.keyboard.press("Escape");
    await expect.poll(() => isFocused(launcher)).toBe(true);
  });

  test("turning a phone, or narrowing a window, keeps the panel open with its draft and focus", async () => {
    const { page, panel, field, open } = await visit();
    await open();
    await field.fill("half a question");

    for (const [viewport, width] of [
      [PHONE.viewport, 375],
      [{ width: 667, height: 375 }, 667],
      [{ width: 1280, height: 720 }, 400],
    ]) {
      await page.setViewportSize(viewport);
      await expect.poll(async () => (await panel.boundingBox()).width).toBe(width);
      await expect.poll(() => panel.evaluate((it) => it.matches(":modal"))).toBe(width !== 400);
      expect([await field.inputValue(), await isFocused(field)]).toEqual(["half a question", true]);
    }
  });

  test("while the panel is slow to come the launcher is busy, and commands keep their order", async () => {
    const { page, panel, launcher, seen, call } = await visit();
    const held = [];
    await page.route("**/panel-*", (route) => held.push(route));

    await launcher.dblclick();
    await call("ask", "bottles");
    expect(await launcher.getAttribute("aria-busy")).toBe("true");
    await expect.poll(() => held.length).toBe(1);
    await held[0].continue();

    await panel.getByText("Trail Bottle").waitFor();
    expect(seen.asks).toHaveLength(1);
  });

  test("a page whose loader names files from before an upgrade still opens its panel", async () => {
    const { site, shop, page, open, say } = await visit();
    const current = await (await fetch(`${shop.url}/widget.js`)).text();
    const body = current.replace(/panel-[\w-]+\.js/, "panel-older.js").replace(/"tables":"\w+"/, '"tables":"older"');
    await page.route("**/widget.js", (route) => route.fulfill({ body, contentType: "text/javascript; charset=utf-8" }));
    await page.goto(site.url);

    await Promise.all([page.waitForResponse("**/panel-older.js"), open()]);

    expect(await (await say("bottles")).textContent()).toContain("Trail Bottle");
  });

  test("everything that the demo's home page suggests gets its answer", async () => {
    const { url } = await serve(["--demo", "--dir", tempFolder()]);
    const { page, launcher, answerTo, say, open } = await visit({ tab: { viewport: { width: 1600, height: 1000 } } });
    await page.goto(url);
    await launcher.waitFor();
    await open();
    const answers = [
      /Harbor Mug/,
      /\$1,405\.00/,
      /Returning printed items/,
      /Find your order/,
      /can’t refund, replace, cancel or change/,
    ];
    const suggestions = await page.locator("[data-floorwalker]").all();
    expect(suggestions).toHaveLength(answers.length);

    for (const [index, suggestion] of suggestions.entries()) {
      expect(await (await answerTo(() => suggestion.dispatchEvent("click"))).textContent()).toMatch(answers[index]);
    }

    expect(await page.locator("main").textContent()).toMatch(/#1042.*shopper@example\.com/);
    const order = (await say("where is order #1042? shopper@example.com")).getByRole("article");
    expect(await order.textContent()).toMatch(/^Shipped/);
  });
});
