// The console's pages that console-walk.test.ts does not reach, and the digest as mail.

import { describe, expect, test } from "vitest";
import { LEFT_OUT } from "../../server/config/sealing.ts";
import { saveSetting } from "../../server/db/settings.ts";
import { buildDigestMail } from "../../server/digest/render.tsx";
import { DEMO_FOLDER } from "../../server/package.ts";
import { HOSTILE, linkFor } from "../console/founder.ts";
import { axeViolations, hasChromium, PHONE, useChromium } from "../support/browser.ts";
import { openDeskShop } from "../support/desk.ts";
import { serveShopify } from "../support/storefronts.ts";

async function expectSound(page, shows) {
  await page.waitForLoadState();
  expect(await page.locator("main").innerText(), page.url()).toContain(shows);
  expect(await axeViolations(page), page.url()).toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.visualViewport.width);
  expect(overflow, page.url()).toBe(0);
}

describe.skipIf(!hasChromium)("on a phone, these pass axe-core and fit", () => {
  const openTab = useChromium();

  async function signedIn(shop) {
    const { page } = await openTab(await linkFor(shop), PHONE);
    await expectSound(page, "This link works once");
    await page.getByRole("button", { name: "Sign in" }).click();
    await page.getByRole("navigation", { name: "Console" }).waitFor();
    async function visit(path, shows) {
      await page.goto(`${shop.url}/console${path}`);
      await expectSound(page, shows);
    }
    return { page, visit };
  }

  test("the demo's sample history", async () => {
    const shop = await openDeskShop({ files: {} });
    await shop.importPaths([`${DEMO_FOLDER}/exports`], { isSample: true });
    const { page, visit } = await signedIn(shop);

    for (const path of ["", "/spend", "/answers/new"]) await visit(`/sample${path}`, "Sample history.");
    for (const list of ["cases", "conversations"]) {
      await visit(`/sample/${list}`, "Sample history.");
      await page.locator("tbody a").first().click();
      await page.waitForURL(`**/${list}/*`);
      await expectSound(page, "Sample history.");
    }
  });

  test("each state of an import, and each kind of failure", async () => {
    const shop = await openDeskShop();
    const { page, visit } = await signedIn(shop);
    const imports = {
      Importing: { state: "running", text: "Reading products.csv" },
      Imported: { state: "done", paragraphs: [[`${"x".repeat(90)}.csv: 2 products.`]] },
      "Not imported": { state: "failed", message: HOSTILE, choices: {} },
    };
    for (const [title, progress] of Object.entries(imports)) {
      const row = { id: progress.state, progress: JSON.stringify(progress), updated_at: shop.desk.now() };
      await shop.state.db.insertInto("imports").values(row).execute();
      await visit(`/setup/imports/${row.id}`, title);
    }

    await visit("/nowhere", "There is no such page.");
    await visit("/sign-in?token=spent", "has been used or has expired");
    await visit("/verbs", "Pause the model");
    await page.evaluate(() => document.querySelector('[action$="/pause"] [name=csrf]').remove());
    await page.getByRole("button", { name: "Pause the model" }).click();
    await page.waitForURL("**/pause");
    await expectSound(page, "nothing was changed");
    await shop.state.db.schema.dropTable("refusals").execute();
    await visit("", "could not finish that just now");
  });

  test("settings that the file fixes, secrets that a backup left out, and a store with no password", async () => {
    const shop = await openDeskShop({ claude: [], config: { model: "claude-haiku-5-5", caps: { day: 2 } } });
    const { page, visit } = await signedIn(shop);
    await saveSetting(shop.state.db, "slack", { sealed: LEFT_OUT });
    await shop.state.db.deleteFrom("passwords").execute();

    await visit("/setup/claude", "the file wins");
    await visit("/setup/mail", "Enter the Slack address again");
    await page.getByRole("button", { name: "Sign out" }).click();
    await page.waitForURL("**/password?*");
    await expectSound(page, "You are still signed in");
  });

  test("a level that is chosen for one verb outlives the saving of another", async () => {
    const { page, visit } = await signedIn(await openDeskShop());
    await visit("/verbs", "Pause the model");
    const chosen = page.locator('#tell_shopper [value="1"]');

    await chosen.check();
    await page.locator('#quote_policy [value="0"]').check();
    await page.getByRole("button", { name: "Save the level of “Quote the store's policies”" }).click();

    await page.locator("#quote_policy").getByText("Saved.").waitFor();
    await page.locator("#tell_shopper").getByText("not saved yet").waitFor();
    expect(await chosen.isChecked()).toBe(true);
  });

  test("chosen files, and all else that is entered, outlive the sending of every other form", async () => {
    const [shop, site] = [await openDeskShop(), await serveShopify(1)];
    await saveSetting(shop.state.db, "sources", [site.url]);
    const { page, visit } = await signedIn(shop);
    const press = (name) => page.getByRole("button", { name }).click();
    const [files, replace] = [page.locator("[type=file]"), page.getByLabel("Drop all products")];
    const file = { name: "jugs.csv", mimeType: "text/csv", buffer: Buffer.from("Name,Price\nJug,4\n") };
    await visit("/setup", "Or upload exports");
    await files.setInputFiles(file);
    await replace.check();
    await page.getByText("If a file can be read two ways").click();
    await page.getByLabel("Decimal mark").selectOption(",");
    await page.getByLabel("Button's label").fill("Help");

    await page.getByLabel("Store's name").fill("Kiln");
    await press("Save these details");
    await page.locator("#details").getByText("Saved.").waitFor();
    expect(await page.title()).toContain("Kiln");
    await page.locator("#look").getByText("not saved yet").waitFor();
    await page.frameLocator("#preview").getByRole("dialog").waitFor();
    await press("Stop reading");
    await page.locator("#records").getByText("Saved.").waitFor();
    await page.getByLabel("Give your store's address").fill(site.url);
    await press("Read my store");
    await page.getByRole("link", { name: "Follow it in a new tab" }).waitFor();
    await expectSound(page, "to keep the files that you chose");

    expect([await replace.isChecked(), await page.getByLabel("Decimal mark").inputValue()]).toEqual([true, ","]);
    await press("Preview these files");
    await page.getByText("Adds 1 product").waitFor({ timeout: 45_000 });
    await visit("/setup", "not saved yet");
    expect(await page.getByLabel("Button's label").inputValue()).toBe("Help");

    await visit("/knowledge", "Upload exports");
    await files.setInputFiles(file);
    await page.getByLabel("Search sources").fill("kayak");
    await press("Search");
    await page.getByText("No sources were found.").waitFor();
    expect(await files.inputValue()).toContain("jugs.csv");
  });

  test("each typo in a form is marked at its field, until it is fixed", async () => {
    const { page, visit } = await signedIn(await openDeskShop());
    await visit("/setup", "Save these details");
    const marked = () => page.locator("[aria-invalid]:has(+ .fault)").evaluateAll((all) => all.map(({ name }) => name));

    for (const name of ["url", "currency", "phone"]) await page.locator(`#field-${name}`).fill("no");
    await page.getByRole("button", { name: "Save these details" }).click();
    await expect.poll(marked, { timeout: 10_000 }).toEqual(["url", "currency", "phone"]);
    await expectSound(page, "Nothing was saved");
    expect(await page.locator(":focus").getAttribute("name")).toBe("url");

    await page.locator("#field-currency").fill("EUR");
    await page.getByRole("button", { name: "Save these details" }).click();
    await expect.poll(marked, { timeout: 10_000 }).toEqual(["url", "phone"]);
  });

  test("the digest as mail, with long and hostile words in it", async () => {
    const shop = await openDeskShop();
    const words = `${"x".repeat(90)} ${HOSTILE}`;
    await shop.openCase([words, "kayaks"], { message: words });
    const { page } = await openTab("about:blank", PHONE);

    await page.setContent((await buildDigestMail(shop, "2026-12-15")).html);

    await expectSound(page, "Needs you");
  });
});
