import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { saveSetting } from "../../../server/db/settings.ts";
import { readCase } from "../../../server/desk/cases/records.ts";
import { closeCase, replyToCase } from "../../../server/desk/cases/reply.ts";
import { deliverOutbox } from "../../../server/worker/senders.ts";
import { signIn } from "../../console/founder.ts";
import {
  axeViolations,
  hasChromium,
  openStorefront,
  PHONE,
  shopperOn,
  signed,
  useChromium,
} from "../../support/browser.ts";
import { FOUNDER, openDeskShop, SHOPPER } from "../../support/desk.ts";
import { startMailServer } from "../../support/mail.ts";

const STUB = "window.Floorwalker ??= (...call) => (window.Floorwalker.q ??= []).push(call);";
const identifying = (identity) => ({
  head: `<script>${STUB}Floorwalker("identify", ${JSON.stringify(identity)})</script>`,
});
const button = ({ panel }, name) => panel.getByRole("button", { name, exact: true });
const badgeOn = ({ launcher }) => launcher.getByText("New reply");
const stored = ({ page }) => page.evaluate(() => JSON.stringify({ ...localStorage }) + document.cookie);

async function photograph({ page }, name) {
  const folder = process.env.FLOORWALKER_SCREENSHOTS;
  if (folder)
    await page.screenshot({ path: join(folder, `thread-${name}.png`), animations: "disabled", fullPage: true });
}

/** Another tab of the same browser. `asked` has each request that it makes of the shop. */
async function openBeside({ page: other }, url, shop) {
  const page = await other.context().newPage();
  const asked = [];
  page.on("request", (request) => request.url().startsWith(shop.url) && asked.push(new URL(request.url()).pathname));
  await page.goto(url);
  return { page, asked, ...shopperOn(page) };
}

async function writeToStore(tab, message, email) {
  await tab.press("Talk to a person");
  if (email) await tab.panel.getByLabel("Your email").fill(email);
  await tab.panel.getByLabel("What do you need?").fill(message);
  await button(tab, "Send to the store").click();
  await tab.panel.getByPlaceholder("Message to the store").waitFor();
}

describe.skipIf(!hasChromium)("a case's thread", () => {
  const openTab = useChromium();

  async function openMailingStore(options) {
    const mail = await startMailServer();
    const { site, shop } = await openStorefront({
      config: { digest: { to: FOUNDER } },
      environment: { SMTP_URL: mail.url },
      ...options,
    });
    const latest = async () => readCase(shop.desk, (await shop.rows("cases")).at(-1).reference);
    async function reply(text) {
      await deliverOutbox(shop);
      await replyToCase(shop.desk, (await latest()).reference, text);
      await deliverOutbox(shop);
      const { recipients, text: body } = mail.messages.at(-1);
      return { recipients, link: /^http\S+#\S+$/m.exec(body)[0] };
    }
    return { site, shop, latest, reply };
  }

  test("outlives the tab, shows on the launcher, takes the answer, and opens from the mail on another device", async () => {
    const { site, shop, latest, reply } = await openMailingStore();
    const first = await openTab(site.url, PHONE);
    await first.open();
    await first.say(`order 1042 ${SHOPPER}`);
    await writeToStore(first, "The mug came chipped.", "shoper@example.com");
    expect(await first.panel.getByRole("log").textContent()).toMatch(/^The mug came chipped.*by email.*shoper@/);
    await photograph(first, "sent");
    const stray = await reply("Sorry! Shall I send another?");
    await button(first, "Change email address").click();
    await first.panel.getByLabel("Your email").fill(SHOPPER);
    await photograph(first, "address");
    await button(first, "Save").click();
    await first.panel.getByText(`Replies go to ${SHOPPER}`).waitFor();
    const conversation = await first.page.evaluate(() => sessionStorage["floorwalker:conversation"]);
    await first.page.goto("about:blank");
    const mailed = await reply("Or I can refund it.\nWhich would you like?");

    const later = await openBeside(first, site.url, shop);
    await first.page.close();
    await badgeOn(later).waitFor();
    expect(later.asked.filter((path) => path.startsWith("/v1"))).toEqual(["/v1/thread"]);
    expect(await stored(later)).not.toMatch(new RegExp(`${conversation}|@|chipped`));
    await photograph(later, "badge");
    await later.open();
    await later.panel.getByText("Which would you like?").waitFor();
    await photograph(later, "reply");
    expect(await axeViolations(later.page)).toEqual([]);
    // The first attempt arrives, and its answer does not.
    await later.page.route("**/v1/thread", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await later.send("Yes please, go ahead");
    await later.panel.getByText("Your message is still here").waitFor();
    await later.field.press("Enter");
    await later.panel.getByText("Your message is with the store").waitFor();
    const { state, messages } = await latest();
    expect([state, messages.filter(({ text }) => text === "Yes please, go ahead").length]).toEqual(["waiting", 1]);
    await button(later, "Assistant").click();
    expect(await (await later.say("where is my order?")).textContent()).toContain("Find your order");
    await photograph(later, "assistant");
    await later.call("close");
    expect(await badgeOn(later).count()).toBe(0);

    const device = await openTab(stray.link, PHONE);
    await device.panel.getByText("This link has expired").waitFor();
    await photograph(device, "gone");
    await device.page.goto(mailed.link);
    await device.panel.getByText("Yes please, go ahead").waitFor();
    expect([mailed.recipients, device.page.url()]).toEqual([[SHOPPER], `${site.url}/`]);
    expect(await device.panel.textContent()).not.toMatch(/1042|Change email/);

    await reply("It is on its way.");
    await closeCase(shop.desk, (await latest()).reference);
    await later.page.reload();
    await badgeOn(later).waitFor();
    await later.open();
    await later.panel.getByText("The store has closed this case.").waitFor();
    await photograph(later, "closed");
    await expect.poll(() => stored(later)).toBe("{}");
    const last = await openBeside(later, site.url, shop);
    await last.launcher.waitFor();
    expect(last.asked, "with no open case").toEqual(["/widget.js"]);
  });

  test("opens on the server's own page for a store with no address, and survives a reload there", async () => {
    const shop = await openDeskShop({ config: { store: { name: "Acme" }, publicUrl: undefined } });
    await saveSetting(shop.state.db, "servedAt", shop.url);
    const { reference } = await shop.caseOn();
    const founder = await openTab(`${shop.url}/healthz`, PHONE);
    const { page } = founder;
    const [name, value] = (await signIn(shop)).cookie.split("=");
    await page.context().addCookies([{ name, value, url: shop.url }]);
    await page.goto(`${shop.url}/console/cases/${reference}`);

    await page.getByLabel("Your reply").fill("I have refunded $42.");
    await page.getByLabel("Amount to refund").fill("$42");
    await page.getByRole("button", { name: "Review this refund" }).click();
    await page.getByRole("button", { name: "Approve $42.00 refund for #1042" }).waitFor();
    await photograph(founder, "console-review");
    await page.getByRole("button", { name: "Approve $42.00 refund for #1042" }).click();
    await page.getByText("The refund is approved").waitFor();
    expect(await page.getByLabel("Your reply").inputValue()).toBe("I have refunded $42.");
    await page.getByLabel("Your reply").fill("I have refunded $42. Or so I thought.");
    await page.getByRole("button", { name: "Withdraw the $42.00 approval" }).click();
    await page.getByText("That is recorded").waitFor();
    await expect.poll(() => page.getByLabel("Your reply").inputValue()).toContain("Or so I thought.");
    await page.getByRole("button", { name: "Send this reply" }).click();
    await page.getByText("The case is answered").waitFor();
    expect(await page.getByLabel("Your reply").inputValue()).toBe("");
    await shop.deliver();
    const [link] = /^http\S+#\S+$/m.exec(shop.mail.messages.at(-1).text);

    const shopper = await openTab(link, PHONE);
    await shopper.panel.getByText("I have refunded $42.").waitFor();
    await shopper.page.reload();
    await shopper.panel.getByText("I have refunded $42.").waitFor();
    await shopper.send("Thank you");
    await shopper.panel.getByText("Your message is with the store").waitFor();
    await photograph(shopper, "own-page");
    expect(shopper.page.url()).toBe(`${shop.url}/thread?lang=en`);
    await page.reload();
    await page.getByText("Thank you").waitFor();
    await photograph(founder, "console");
  });

  test("is shared with a second tab, and Start over asks first, then ends it everywhere", async () => {
    const { site, shop } = await openStorefront();
    const first = await openTab(site.url, PHONE);
    await first.open();
    await first.say(`order 1042 ${SHOPPER}`);
    await writeToStore(first, "Is it gift wrapped?");
    expect(await first.panel.textContent(), "with no mail set up").not.toMatch(/by email|Replies go/);
    const conversation = await first.page.evaluate(() => sessionStorage["floorwalker:conversation"]);

    const second = await openBeside(first, `${site.url}/products/harbor-mug`, shop);
    await second.open();
    await second.panel.getByText("PP123").waitFor();
    await button(second, "Start over").click();
    await photograph(second, "start-over");
    await button(second, "Keep them").click();
    expect(await shop.rows("thread_tokens")).toHaveLength(1);
    await button(second, "Start over").click();
    await button(second, "Start over").click();

    await expect.poll(() => shop.rows("thread_tokens")).toEqual([]);
    await expect.poll(async () => (await shop.rows("proofs"))[0].expires_at).toBe(shop.now());
    expect((await shop.ask("where is my order?", { conversation })).map(({ type }) => type)).toContain("order_form");
    await first.page.reload();
    await button(first, "Where is my order?").waitFor();
    expect([await first.panel.textContent(), await stored(first)]).toEqual([
      expect.not.stringMatching(/1042|wrapped/),
      "{}",
    ]);
  });

  test("a conversation is shared by a tab whose panel is closed, and never with another shopper", async () => {
    const { site, shop } = await openStorefront();
    const first = await openTab(site.url);
    await first.open();
    await first.say("trail bottle");
    await first.call("close");
    await first.page.reload();

    site.page = identifying(signed(shop, SHOPPER));
    const own = await openBeside(first, site.url, shop);
    await own.open();
    await own.say("where is my order?");
    site.page = {};
    const guest = await openBeside(first, site.url, shop);
    await guest.open();
    await guest.panel.getByRole("listitem").getByText("Trail Bottle").waitFor();
    site.page = identifying(signed(shop, "stranger@example.com"));
    const other = await openBeside(first, site.url, shop);
    await other.open();
    await other.say("mugs");
    expect([await own.turns.count(), await guest.turns.count(), await other.turns.count()]).toEqual([1, 1, 1]);

    await guest.call("identify", signed(shop, SHOPPER));
    await guest.say("where is my order?");
    await Promise.all([first.page.waitForResponse("**/v1/conversation"), first.open()]);
    await button(first, "Where is my order?").waitFor();
    expect(await first.turns.count(), "once the guest has signed in elsewhere").toBe(0);
  });

  test.each(["a guest", "signed in"])(
    "of a shopper who was %s stays theirs, and goes when another signs in",
    async (how) => {
      const { site, shop, reply } = await openMailingStore();
      const shopper = identifying(signed(shop, SHOPPER));
      site.page = how === "a guest" ? identifying(null) : shopper;
      const first = await openTab(site.url);
      await first.open();
      await writeToStore(first, "A private matter.", SHOPPER);
      await first.call("close");
      await first.page.reload();
      await first.page.evaluate(() => sessionStorage.clear());
      await first.page.goto("about:blank");
      await reply("A private answer.");
      const visitAs = (page) => openBeside(first, Object.assign(site, { page }).url, shop);

      await badgeOn(await visitAs(shopper)).waitFor();
      const signedOut = await visitAs(identifying(null));
      await signedOut.open();
      await button(signedOut, "Where is my order?").waitFor();
      expect([await button(signedOut, "Assistant").count(), signedOut.asked.includes("/v1/thread")]).toEqual([
        0,
        false,
      ]);
      const other = await visitAs(identifying(signed(shop, "stranger@example.com")));

      await expect.poll(async () => (await shop.rows("thread_tokens")).map((row) => row.given_to)).toEqual(["mail"]);
      expect([await stored(other), await badgeOn(other).count()]).toEqual(["{}", 0]);
    },
  );

  test("a transcript or a thread that fails to load says so, and can be tried again", async () => {
    const { site } = await openStorefront();
    const tab = await openTab(site.url, PHONE);
    await tab.open();
    await tab.say("trail bottle");
    await writeToStore(tab, "Is it in stock?", SHOPPER);
    await tab.page.route(/v1\/(?:thread|conversation)$/, (route) => route.abort());
    await tab.page.reload();

    const failure = tab.panel.getByRole("alert").getByText("Earlier messages couldn’t be loaded.");
    await failure.waitFor();
    await button(tab, "Assistant").click();
    await failure.waitFor();
    await photograph(tab, "failed");
    await tab.page.unrouteAll();
    await button(tab, "Try again").click();
    await tab.panel.getByRole("listitem").getByText("Trail Bottle").waitFor();
    await button(tab, "Store").click();
    await tab.panel.getByText("Is it in stock?").waitFor();
  });
});
