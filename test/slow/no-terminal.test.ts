// A store is set up from an empty folder on a phone. After `serve`, only the browser is used.

import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as woo from "../sources/connectors/stand-ins/woocommerce.ts";
import { axeViolations, hasChromium, PHONE, useChromium } from "../support/browser.ts";
import { serve } from "../support/cli.ts";
import { FOUNDER } from "../support/desk.ts";
import { startMailServer } from "../support/mail.ts";
import { helpfulModel } from "../support/models.ts";
import { serveOnLoopback } from "../support/ports.ts";
import { tempFolder } from "../support/shop.ts";
import { KEY, startStandIn } from "../support/stand-in.ts";
import { serveSite, page as sitePage } from "../support/storefronts.ts";

const PASSWORD = "a lantern by the door";
const MAIL_PASSWORD = "hush-mail-password";

function founderOn(page) {
  let shots = 0;
  return {
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    follow: (name) => page.getByRole("link", { name, exact: true }).first().click(),
    field: (label) => page.getByLabel(label, { exact: true }),
    async fill(fields) {
      for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
    },
    /** Waits for these words, and checks that the page fits the phone and passes axe-core. */
    async see(text) {
      await page.getByText(text).first().waitFor({ timeout: 45_000 });
      await page.waitForLoadState();
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - 375);
      expect([overflow, await axeViolations(page)], page.url()).toEqual([0, []]);
      const folder = process.env.FLOORWALKER_SCREENSHOTS;
      if (folder) await page.screenshot({ path: join(folder, `no-terminal-${++shots}.png`), fullPage: true });
    },
  };
}

describe.skipIf(!hasChromium)("on a phone, with no terminal", () => {
  const openTab = useChromium();

  test("a merchant gets from an empty folder to a live store, and back in after signing out", {
    timeout: 180_000,
  }, async () => {
    const [claude, site] = [await startStandIn(helpfulModel), await serveSite()];
    const mail = await startMailServer({ password: MAIL_PASSWORD });
    const store = await woo.startWooCommerce({ products: [woo.product(1)], orders: [woo.order(1)] });
    const slack = await serveOnLoopback((_, response) => response.end("ok"));
    onTestFinished(slack.close);
    const { url, output } = await serve(["--dir", tempFolder()], {
      ANTHROPIC_BASE_URL: claude.environment.ANTHROPIC_BASE_URL,
    });
    const [, link] = await vi.waitUntil(() => /^Console: +(\S+)/m.exec(output.stdout), 20_000);
    const { page } = await openTab(`${url}/console`, {
      ...PHONE,
      timezoneId: "Europe/Lisbon",
      permissions: ["clipboard-read", "clipboard-write"],
    });
    const { press, follow, field, fill, see } = founderOn(page);

    await see("Nobody has signed in yet");
    await fill({ "The link from the log": link });
    await press("Use this link");
    await see("Choose a password now");
    await fill({ "New password": PASSWORD, "The same again": PASSWORD });
    await press("Sign in");
    await see("None of your store's records are here yet");
    const menuRows = await page
      .locator("header nav a")
      .evaluateAll((links) => new Set(links.map((one) => one.offsetTop)).size);
    expect(menuRows).toBe(2);
    await follow("Going live");
    await see("There is no API key");

    // What is typed in one form outlives an upload, a refusal, and the saving of another form.
    await follow("Go to your records");
    await fill({
      "Store's name": "Wick & Ember",
      "Store's address": site.url,
      Currency: "EUO",
      Greeting: "Good morning.",
    });
    const buffer = Buffer.from("Name,Retail Price,Unit Price\nHarbor Mug,12.50,9.00\n");
    const files = [
      { name: "products.csv", mimeType: "text/csv", buffer },
      {
        name: "returns.md",
        mimeType: "text/markdown",
        buffer: Buffer.from("# Returns\n\nUnused goods may come back within 30 days."),
      },
    ];
    await page.locator("[type=file]").setInputFiles(files);
    await press("Preview these files");
    await field("The price column of products.csv").selectOption("Unit Price");
    await see("Choose the column below");
    await page.locator("[type=file]").setInputFiles(files);
    await press("Preview these files");
    await see("products.csv: 1 product");
    await press("Publish these changes");
    await follow("Go on to the next step");
    await press("Use this device's time zone, Europe/Lisbon");
    await press("Save these details");
    await see("Currency: expected a currency's three-letter code");
    const preview = page.frameLocator("#preview");
    await preview.getByText("Good morning.").waitFor();
    await fill({ Colour: "#aa0000", "Button's label": "Help" });
    const launcher = preview.getByRole("button", { name: "Help" });
    expect(await launcher.evaluate((button) => getComputedStyle(button).backgroundColor)).toBe("rgb(170, 0, 0)");
    await press("Use this look");
    await page.locator("#look").getByText("Saved.").waitFor();
    expect([await field("Store's name").inputValue(), await field("Time zone").inputValue()]).toEqual([
      "Wick & Ember",
      "Europe/Lisbon",
    ]);

    // Another tab saves an address, which this tab's form still shows as empty.
    const otherTab = await page.context().newPage();
    await otherTab.goto(`${url}/console/setup`);
    await founderOn(otherTab).fill({ "Email for shoppers": "help@example.com" });
    await founderOn(otherTab).press("Save these details");
    await otherTab.getByText("Saved.").waitFor();
    await otherTab.close();
    await fill({ Currency: "eur" });
    await press("Save these details");
    await page.locator("#details").getByText("Saved.").waitFor();
    expect([await field("Email for shoppers").inputValue(), await page.getByText("not saved yet").count()]).toEqual([
      "help@example.com",
      0,
    ]);

    await follow("Set up Claude");
    await fill({ "API key": "sk-ant-typo", "Cap for a day": "$3" });
    await press("Try and save");
    await see("The API key was refused");
    await fill({ "API key": KEY });
    await press("Try and save");
    await see("The key works");
    expect([await field("API key").inputValue(), await field("Cap for a day").inputValue()]).toEqual(["", "3"]);

    await follow("Mail");
    await fill({
      Host: mail.host,
      Port: String(mail.port),
      "User name": "shop",
      Password: MAIL_PASSWORD,
      "Email for your digest": FOUNDER,
    });
    mail.refuse.sender = 550;
    await press("Send a test and save");
    await see("refused the sender");
    mail.refuse.sender = null;
    await fill({ "Sender's address": "shop@example.com" });
    await press("Send a test and save");
    await see("The test was sent");
    expect(mail.messages).toMatchObject([{ recipients: [FOUNDER], from: { address: "shop@example.com" } }]);

    await follow("Slack");
    await fill({ "Webhook address": `${slack.url}/hush-hook` });
    await press("Post a test and save");
    await see("The test was sent");

    await follow("Connectors");
    for (const [name, shows] of [
      ["Shopify", "Dev Dashboard"],
      ["a PromoStandards supplier", "cannot place orders"],
    ]) {
      await follow(`Connect ${name}`);
      await see(shows);
      await follow("Connectors");
    }
    await follow("Connect WooCommerce");
    await fill({ "Store's address": store.url, "Consumer key": "ck_not_real", "Consumer secret": "cs_typo" });
    await field("Read policy pages").uncheck();
    await press("Try, save and read");
    await see("Check “Consumer secret”");
    await fill({ "Consumer secret": "cs_not_real" });
    await press("Try, save and read");
    await see("From now on it is read every ten minutes");

    await follow("Setup");
    await fill({ "Ask as a shopper would": "mugs" });
    await press("Ask this question");
    await page.getByRole("row", { name: /Harbor Mug.*9\.00/ }).waitFor();
    expect(claude.billedCalls).toBeGreaterThan(0);
    await press("Use this address in links");
    await page.locator("#tag").getByText("Saved.").waitFor();
    await press("Copy the tag");
    site.routes["/"] = sitePage("Shop", await page.evaluate(() => navigator.clipboard.readText()));
    expect(await (await fetch(`${url}/widget.js`)).text()).toContain("#aa0000");
    await see("It works on");
    await follow("Check that everything is ready");
    await see("has the script tag");
    expect(await page.locator(".checks .bad").count()).toBe(0);
    await follow("Connectors");
    await see("It only reads");
    await follow("Password");
    await see("Current password");

    await press("Sign out");
    await page.getByText("Forgotten it?").waitFor();
    await page.goto(`${url}/console/spend`);
    await fill({ Password: "not the password" });
    await press("Sign in");
    await see("That is not the password");
    await fill({ Password: PASSWORD });
    await press("Sign in");
    await page.waitForURL(`${url}/console/spend`);
    await see("$3.00");

    // A session that ends in the middle of a form loses none of it.
    await follow("Setup");
    await fill({ "When you reply": "within a day" });
    await page.context().clearCookies();
    await press("Save these details");
    await fill({ "The address that the digest goes to": FOUNDER });
    await press("Mail me a link");
    const { text } = await vi.waitUntil(
      () => mail.messages.find(({ subject }) => subject.startsWith("Sign in")),
      20_000,
    );
    await page.goto(/http\S+/.exec(text)[0]);
    await see("Choose a new password too");
    await press("Sign in");
    await expect.poll(() => field("When you reply").inputValue(), { timeout: 20_000 }).toBe("within a day");
    expect(output.stdout + output.stderr).not.toMatch(/sk-ant|hush|not_real|lantern/);
  });
});
