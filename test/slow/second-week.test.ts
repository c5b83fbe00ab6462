// A merchant's second week, on a phone: a wrong file, a newer export, a tracking sheet and a hidden product.

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { linkFor } from "../console/founder.ts";
import { axeViolations, hasChromium, PHONE, useChromium } from "../support/browser.ts";
import { csv, saveFile } from "../support/records.ts";
import { idsOf, openShop, partOf, tempFolder } from "../support/shop.ts";

const NAMES = ["Tall Jug", "Milk Jug", "Ash Oar", "Pine Oar", "Tin Pail", "Rope Coil", "Deck Brush", "River Raft"];
const catalogOf = (names, price) =>
  csv("SKU,Name,Price", ...names.map((name) => `${name.replace(" ", "-")},${name},${price}`));
const ordersOf = (email, item) => csv("Order Number,Email,Status,Item,Total", `500,${email},Processing,${item},25.00`);
const BUYER = "web@example.com";

describe.skipIf(!hasChromium)("in a browser, on a phone", () => {
  const openTab = useChromium();

  test("a merchant sees what each file would do, and can take any of it back", async () => {
    const shop = await openShop({ files: {}, config: { store: { name: "Kiln & Keel", currency: "USD" } } });
    const downloads = tempFolder();
    const { page } = await openTab(await linkFor(shop), PHONE);
    const press = (name) => page.getByRole("button", { name }).click();
    const follow = (name) => page.getByRole("link", { name, exact: true }).first().click();
    let shots = 0;
    async function expectShown(text) {
      await page.getByText(text).first().waitFor({ timeout: 45_000 });
      await page.waitForLoadState();
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      expect([overflow, await axeViolations(page)], page.url()).toEqual([0, []]);
      const folder = process.env.FLOORWALKER_SCREENSHOTS;
      if (folder) await page.screenshot({ path: join(folder, `second-week-${++shots}.png`), fullPage: true });
    }
    async function preview(day, files, shows) {
      await follow("Knowledge");
      const paths = Object.entries(files).map(([name, content]) => saveFile(downloads, name, day, content));
      await page.getByLabel("Upload exports").setInputFiles(paths);
      await press("Preview these files");
      await expectShown(shows);
    }
    async function publish() {
      await press("Publish these changes");
      await page.getByText("Shoppers are now answered from it.").waitFor({ timeout: 45_000 });
    }
    const priceOfJug = async () => (await shop.search("tall jug"))[0].price.amount;
    const trackingOf = async () =>
      partOf(await shop.ask({ order: { number: "500", email: BUYER } }), "order").order.shipments;
    await press("Sign in");

    const returns = "# Returns\n\nUnused goods may come back within 30 days.";
    await preview(
      7,
      { "products.csv": catalogOf(NAMES, "10.00"), "web.csv": ordersOf(BUYER, "Jug"), "returns.md": returns },
      "Adds 8 products",
    );
    await publish();

    await preview(
      12,
      {
        "products (1).csv": catalogOf(NAMES.slice(0, 2), "1.00"),
        "note.md": "# Till\n\nStaff take a fifth off with KILN20.",
      },
      "would drop 6 of the 8 products",
    );
    await press("Discard it");
    await expectShown("No shopper saw any of it.");
    expect(await priceOfJug()).toBe("10.00");

    await preview(13, { "products (2).csv": catalogOf(NAMES.slice(0, 7), "12.00") }, "Tall Jug: from 10.00 to 12.00");
    await publish();
    await preview(1, { "products (3).csv": catalogOf(NAMES, "7.00") }, "It would change nothing that shoppers see.");
    await press("Discard it");
    expect(await priceOfJug()).toBe("12.00");

    await preview(
      14,
      {
        "tracking.csv": csv("Order Number,Tracking Number", "500,TRK500"),
        "fair.csv": ordersOf("fair@example.com", "Oar"),
      },
      "cannot be tied to one order",
    );
    await publish();
    expect(await trackingOf()).toEqual([]);
    await follow("Today");
    await expectShown("tracking.csv: 1 row");
    await follow("Knowledge");
    await expectShown("Replaced by products (2).csv");
    await follow("tracking.csv");
    await page.getByLabel("Whose orders is this sheet about?").selectOption({ label: "web.csv" });
    await expectShown("Remove it");
    await press("Assign the sheet");
    await expectShown("Its rows belong to the orders of web.csv.");
    expect(await trackingOf()).toMatchObject([{ number: "TRK500" }]);

    await follow("Knowledge");
    await follow("Products");
    await page.getByLabel("Search products").fill("jug");
    await page.keyboard.press("Enter");
    await page.waitForURL(/q=jug/);
    await press("Feature: Tall Jug");
    await page.getByRole("button", { name: "Stop featuring: Tall Jug" }).waitFor();
    await press("Hide: Milk Jug");
    await expectShown("Show again");
    expect(idsOf(await shop.search("jug"))).toEqual(["Tall-Jug"]);
    await follow("Passages");
    await expectShown("within 30 days");

    await follow("Sources");
    await follow("products (2).csv");
    await press("Remove it, with 7 products");
    await expectShown("The source is removed");
    expect([await priceOfJug(), idsOf(await shop.search("jug"))]).toEqual(["10.00", ["Tall-Jug"]]);
  }, 240_000);
});
