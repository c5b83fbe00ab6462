// What the loader does by itself, on a phone: keep clear of the page's bars, and take typing before the panel is there.

import { describe, expect, test } from "vitest";
import { hasChromium, isFocused, PHONE, useStorefronts } from "../../support/browser.ts";

const TALL = '<p style="height:3000px">Tall</p>';
const bar = (css) => `<div style="position:fixed;inset:auto 0 0;height:80px;${css}"><button>Pay</button></div>`;
const CLEAR_OF_80_PX = 92;
const AT_REST = 20;
/** The launcher looks for bars at least once in this time. */
const ONE_CHECK_MS = 400;

/** A page's markup, and how far the launcher should then be from the bottom of the screen. */
const BARS = {
  "a fixed bar": [bar(""), CLEAR_OF_80_PX],
  "a sticky bar": [TALL + bar("position:sticky"), CLEAR_OF_80_PX],
  "a banner on top of a bar": [bar("") + bar("bottom:80px;height:200px;z-index:2147483647"), 292],
  "a round button in the corner": [bar("inset:auto 30px 30px auto;width:44px;height:44px"), 86],
  "a banner in a wrapper that fills the screen": [
    `<div style="position:fixed;inset:0;pointer-events:none">${bar("position:absolute;pointer-events:auto")}</div>`,
    CLEAR_OF_80_PX,
  ],
  "a banner in a shadow root": [`<div><template shadowrootmode="open">${bar("")}</template></div>`, CLEAR_OF_80_PX],
  "a banner in a frame": [
    '<iframe style="position:fixed;inset:auto 0 0;width:100%;height:80px;border:0"></iframe>',
    CLEAR_OF_80_PX,
  ],
  "a bar that the merchant has allowed for": [`<style>:root { --floorwalker-bottom: 100px }</style>${bar("")}`, 100],
  "a bar that has slid away": [bar("translate:0 100%"), AT_REST],
  "a button in the other corner": [bar("width:100px"), AT_REST],
  "a footer that lies behind the page": [TALL + bar("z-index:-1"), AT_REST],
  "a heading that sticks to the top": [`<p style="height:500px"></p>${bar("position:sticky;inset:0 0 auto")}`, AT_REST],
  "an app that is fixed as a whole": [
    '<div style="position:fixed;inset:0;overflow:auto"><p style="height:560px"></p><p style="height:200px"></p></div>',
    AT_REST,
  ],
};

describe.skipIf(!hasChromium)("the launcher on a phone", () => {
  const visit = useStorefronts();

  /** The page's clock moves only when it is told to. */
  async function visitWithBars() {
    const { page, launcher } = await visit({ tab: PHONE });
    await page.clock.install();
    await page.reload();
    await launcher.waitFor();
    await page.clock.pauseAt(Date.now() + 60_000);
    async function distanceAfter(ms) {
      await page.clock.runFor(ms);
      const { y, height } = await launcher.boundingBox();
      return PHONE.viewport.height - y - height;
    }
    const show = (html) => page.locator("main").evaluate((main, markup) => main.setHTMLUnsafe(markup), html);
    return { page, show, distanceAfter };
  }

  /** The panel's file is held back until `release` is called. */
  async function visitOnSlowNetwork(options) {
    const tab = await visit({ tab: PHONE, ...options });
    const held = [];
    await tab.page.route("**/panel-*", (route) => held.push(route));
    async function release(how = "continue") {
      await expect.poll(() => held.length).toBe(1);
      await held.pop()[how]();
    }
    return { ...tab, release };
  }

  test("rises above whatever the page pins under it, and for nothing else", async () => {
    const { show, distanceAfter } = await visitWithBars();

    for (const [name, [html, distance]] of Object.entries(BARS)) {
      await show(html);
      expect(await distanceAfter(2500), name).toBe(distance);
    }
  });

  test("rises at once, stays put while a bar comes and goes, and comes down when it has gone", async () => {
    const { show, distanceAfter } = await visitWithBars();
    const distances = [];

    for (const html of [bar(""), "", "", bar(""), "", bar(""), ""]) {
      await show(html);
      distances.push(await distanceAfter(ONE_CHECK_MS));
    }

    expect(new Set(distances)).toEqual(new Set([CLEAR_OF_80_PX]));
    expect(await distanceAfter(2000)).toBe(AT_REST);
  });

  test("focuses a field during the tap, and loses no key to a slow panel or to the page's shortcuts", async () => {
    const head = `<script>
      for (const type of ["keydown", "keypress"]) document.addEventListener(type, (event) => event.preventDefault(), true);
      addEventListener("click", ({ target }) => window.focusedInTap = target.shadowRoot.activeElement.localName);
    </script>`;
    const { page, panel, field, launcher, seen, release } = await visitOnSlowNetwork({ page: { head } });

    await launcher.tap();
    expect(await page.evaluate(() => window.focusedInTap)).toBe("input");
    await page.keyboard.type("bottles\n\nharbor mugg");
    await page.keyboard.press("Backspace");
    await release();
    let typed = "harbor mug";
    for (let hasArrived = false; !hasArrived; typed += " x") {
      hasArrived = await panel.isVisible();
      await page.keyboard.type(" x");
    }

    await panel.getByText("Trail Bottle").waitFor();
    expect([await field.inputValue(), await page.getByRole("textbox").count()]).toEqual([typed, 1]);
    expect(seen.asks.map(({ message }) => message)).toEqual(["bottles"]);

    await page.keyboard.press("Escape");
    expect(await isFocused(launcher)).toBe(true);
    await launcher.tap();
    expect([await page.evaluate(() => window.focusedInTap), await field.inputValue()]).toEqual(["textarea", typed]);
  });

  test("lets an input method finish its word before the panel takes over", async () => {
    const { page, panel, field, launcher, seen, release } = await visitOnSlowNetwork();
    const session = await page.context().newCDPSession(page);
    const compose = (text) => session.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });

    await launcher.tap();
    await compose("ま");
    await Promise.all([page.waitForEvent("requestfinished", (request) => /panel-/.test(request.url())), release()]);
    await page.evaluate(`import("${seen.requests.find((url) => /panel-/.test(url))}").then(() => {})`);
    await compose("まぐ");
    await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
    expect(await panel.isVisible()).toBe(false);
    await session.send("Input.insertText", { text: "マグ" });

    await panel.waitFor();
    expect([await field.inputValue(), await isFocused(field), seen.asks]).toEqual(["マグ", true, []]);
  });

  test("keeps what was typed when the panel cannot be fetched, and gives the focus back to the page's button", async () => {
    const body = "<button data-floorwalker>Help</button>";
    const { page, panel, field, release } = await visitOnSlowNetwork({ page: { body } });
    const own = page.getByRole("button", { name: "Help" });

    await own.tap();
    await page.keyboard.type("bottles\nand mu");
    await release("abort");
    await page.getByRole("button", { name: "Chat is offline" }).waitFor();
    expect(await page.getByRole("textbox").count()).toBe(0);
    await own.tap();
    await page.keyboard.type("gs");
    await release();

    await panel.getByText("Trail Bottle").waitFor();
    expect(await field.inputValue()).toBe("and mugs");
    await page.keyboard.press("Escape");
    expect(await isFocused(own)).toBe(true);
  });
});
