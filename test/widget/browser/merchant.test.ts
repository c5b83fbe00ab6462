import { describe, expect, test } from "vitest";
import { hasChromium, isFocused, signed, useStorefronts } from "../../support/browser.ts";

const STUB = "window.Floorwalker ??= (...call) => (window.Floorwalker.q ??= []).push(call);";
const styleOf = (locator, ...names) =>
  locator.evaluate((it, all) => all.map((name) => getComputedStyle(it)[name]), names);
const identifying = (identity) => ({
  head: `<script>${STUB}Floorwalker("identify", ${JSON.stringify(identity)})</script>`,
});

describe.skipIf(!hasChromium)("a merchant's page", () => {
  const visit = useStorefronts();

  test("makes one request and stores nothing until the shopper shows intent, whatever it calls", async () => {
    const { site, shop, page, launcher, seen, call } = await visit();
    await call("identify", signed(shop, "shopper@example.com"));
    await page.evaluate(() => {
      Floorwalker("on", "open", () => {});
      Floorwalker("close");
      Floorwalker("reset");
    });
    await launcher.waitFor();

    expect(seen.requests).toEqual([`${site.url}/`, `${shop.url}/widget.js`]);
    expect(await page.evaluate(() => sessionStorage.length + localStorage.length + document.cookie.length)).toBe(0);
    await Promise.all([page.waitForResponse(/panel-/), page.waitForResponse(/wording\.en/), launcher.focus()]);
  });

  test("sets the look by attributes over the config, and by custom properties over both", async () => {
    const attributes =
      'data-color="gold" data-position="left" data-label="Help" data-greeting="Hi!" data-chips="A|B" data-open';
    const config = { widget: { color: "#000", greeting: "Ahoy", label: "Chat" } };
    const { site, page, panel, call } = await visit({
      config,
      page: { attributes, body: "<input autofocus aria-label=Name>" },
    });
    const launcher = page.getByRole("button", { name: "Help" });

    await panel.getByText("Hi!").waitFor();
    expect(await panel.locator(".chips button").allTextContents()).toEqual(["A", "B"]);
    expect([(await panel.boundingBox()).x, await isFocused(page.getByLabel("Name"))]).toEqual([20, true]);
    await call("close");
    expect(await styleOf(launcher, "backgroundColor", "color", "left")).toEqual([
      "rgb(255, 215, 0)",
      "rgb(0, 0, 0)",
      "20px",
    ]);

    site.page.head = `<style>:root { --floorwalker-color: navy; --floorwalker-bottom: 90px; background: oklch(0.2 0 0) }
      body { font-family: "A Store Font" }</style>`;
    await page.reload();
    await panel.waitFor();
    expect(await styleOf(panel, "colorScheme", "fontFamily")).toEqual(["dark", '"A Store Font"']);
    await call("close");
    expect(await styleOf(launcher, "backgroundColor", "color", "bottom")).toEqual([
      "rgb(0, 0, 128)",
      "rgb(255, 255, 255)",
      "90px",
    ]);
  });

  test("uses its own button, and hears events that hold none of the shopper's words", async () => {
    const head = `<script>${STUB} window.heard = [];
      for (const name of ["open", "close", "ask", "answer", "rating"]) Floorwalker("on", name, (detail) => heard.push([name, detail]));
      const never = () => heard.push("removed");
      Floorwalker("on", "open", never); Floorwalker("off", "open", never); Floorwalker("shout")</script>`;
    const body = '<button data-floorwalker="bottles"><b>Our bottles</b></button>';
    const { page, panel, launcher, seen } = await visit({
      config: { widget: { launcher: false } },
      page: { head, body },
    });
    const own = page.getByRole("button", { name: "Our bottles" });

    await own.click();
    await Promise.all([
      page.waitForResponse("**/v1/ratings"),
      panel.getByRole("button", { name: "Helpful", exact: true }).click(),
    ]);
    await page.waitForFunction(() => window.heard.length === 4);
    await panel.getByRole("button", { name: "Close" }).click();

    expect([await isFocused(own), await launcher.count()]).toEqual([true, 0]);
    expect(await page.evaluate(() => window.heard)).toEqual([
      ["open", { restored: false }],
      ["ask", { via: "message" }],
      ["answer", { mode: "direct", parts: ["found", "products"], products: ["trail-bottle"] }],
      ["rating", { rating: "up" }],
      ["close", {}],
    ]);
    expect(seen.warnings).toEqual([expect.stringContaining('"shout" is not a command')]);
  });

  test.each(["with", "without"])(
    "identifies another shopper %s a reload, and the first one's chat is gone",
    async (how) => {
      const { site, shop, page, panel, field, seen, open, say, call } = await visit();
      await call("identify", signed(shop, "shopper@example.com"));
      await open();
      expect(await (await say("where is my order?")).textContent()).toContain("#1042");
      await field.fill("a private draft");

      const second = signed(shop, "stranger@example.com");
      site.page = identifying(second);
      await (how === "with" ? page.reload() : call("identify", second));

      await panel.getByRole("button", { name: "What do you sell?" }).waitFor();
      expect(await field.inputValue()).toBe("");
      expect(await (await say("where is my order?")).textContent()).toContain("#1043");
      expect(await panel.textContent()).not.toContain("1042");
      expect(seen.asks.map(({ conversation }) => conversation)).toEqual([null, null]);
    },
  );

  test("shows a signed-in shopper's chat only once it has identified them again, and never after they sign out", async () => {
    const { site, shop, page, panel, turns, seen, open, say, call } = await visit();
    const shopper = signed(shop, "shopper@example.com");
    await call("identify", shopper);
    await open();
    await say("where is my order?");

    await page.reload();
    await panel.getByRole("button", { name: "What do you sell?" }).waitFor();
    await call("identify", shopper);
    await panel.getByText("#1042").waitFor();

    shop.passMinutes(61);
    await say("mugs");
    expect(seen.warnings).toEqual([expect.stringContaining("over an hour old")]);
    await call("close");
    site.page = identifying(null);
    await page.reload();
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
    await open();
    expect(await turns.count()).toBe(0);
  });
});
