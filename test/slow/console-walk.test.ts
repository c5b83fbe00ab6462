import { describe, expect, onTestFinished, test, vi } from "vitest";
import { prepareConsole } from "../../server/console/auth/sessions.ts";
import { startWorker } from "../../server/worker/scheduler.ts";
import { HOSTILE, linkFor, PASSWORD } from "../console/founder.ts";
import { axeViolations, hasChromium, openStorefront, PHONE, useChromium } from "../support/browser.ts";
import { FOUNDER, openDeskShop, paidOrder, SHOPPER } from "../support/desk.ts";
import { feed, POLICY, PRODUCTS } from "../support/fixtures.ts";
import { startMailServer } from "../support/mail.ts";
import { startReceiver } from "../support/receiver.ts";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const follow = (page, name) => page.getByRole("link", { name }).first().click();

/** Clean for axe-core, no wider than the phone, and with nothing made from anyone's text. */
async function expectSound(page) {
  await page.waitForLoadState();
  expect(await axeViolations(page), page.url()).toEqual([]);
  const found = await page.evaluate(() => ({
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    planted: document.querySelectorAll('img, b, script:not([src]), [style], a[href^="javascript:"]').length,
    ran: "pwned" in window,
  }));
  expect(found, page.url()).toEqual({ overflow: 0, planted: 0, ran: false });
}

describe.skipIf(!hasChromium)("in a browser, on a phone", () => {
  const openTab = useChromium();

  async function signedIn(link, options) {
    const { page } = await openTab(link, { ...PHONE, ...options });
    const refusals = [];
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && refusals.push(message.text()));
    onTestFinished(() => expect(refusals, "what the page's own policy blocked").toEqual([]));
    for (const field of await page.locator("[type=password][required]").all()) await field.fill(PASSWORD);
    await press(page, "Sign in");
    await page.getByRole("navigation", { name: "Console" }).waitFor();
    return page;
  }

  test("a question becomes a case, a mail, a sign-in, an approval and one payment", async () => {
    const [mail, receiver] = [await startMailServer(), await startReceiver()];
    const { site, shop } = await openStorefront({
      files: { "feed.json": feed({ products: PRODUCTS, orders: [paidOrder("#1042")] }), "policy.md": POLICY },
      config: { digest: { to: FOUNDER }, refunds: { webhook: receiver.url } },
      environment: { SMTP_URL: mail.url, ...receiver.environment },
    });
    await prepareConsole(shop, shop.url);
    onTestFinished(startWorker(shop));
    const mailWith = (pattern) => vi.waitUntil(() => mail.messages.find(({ text }) => pattern.test(text)), 20_000);
    const linkMailed = async (pattern) => pattern.exec((await mailWith(pattern)).text)[0];

    const shopper = await openTab(site.url, PHONE);
    await shopper.open();
    await shopper.say(`Order 1042, ${SHOPPER}`);
    await shopper.say("One mug came chipped. I want a refund.");
    await press(shopper.panel, "Write to the store");
    await shopper.panel.getByLabel("Your email").fill(SHOPPER);
    await press(shopper.panel, "Send to the store");

    const caseLink = await linkMailed(/http\S+\/console\/cases\/[\w-]+/);
    const { page: locked } = await openTab(caseLink, PHONE);
    await expectSound(locked);
    await locked.getByLabel("The address that the digest goes to").fill(FOUNDER);
    await press(locked, "Mail me a link");
    const page = await signedIn(await linkMailed(/http\S+token=\S+/));
    expect(page.url()).toBe(caseLink);
    expect(await page.locator("main").innerText()).toMatch(/One mug came chipped.*2 × Harbor Mug.*\$150\.00, paid/s);

    await page.getByLabel("Amount to refund, in USD").fill("42");
    await press(page, "Review this refund");
    await expectSound(page);
    expect(receiver.requests).toEqual([]);
    await press(page, "Approve $42.00 refund for #1042");
    await vi.waitUntil(async () => (await shop.rows("refunds"))[0]?.state === "paid", 20_000);
    await page.getByLabel("Your reply").fill("Sorry about the mug. $42.00 is on its way back.");
    await press(page, "Send this reply");

    await page.getByText("Paid · $42.00 refund for #1042").waitFor();
    expect((await mailWith(/Sorry about the mug/)).recipients).toEqual([SHOPPER]);
    await shopper.page.reload();
    await shopper.call("open");
    await shopper.panel.getByText("Sorry about the mug.").waitFor();
    expect(receiver.requests).toHaveLength(1);
    expect(JSON.stringify(receiver.payments)).toMatch(/^\[\{[^[]*"42\.00"[^[]*\}\]$/);
  });

  test("every page passes axe-core and fits, and hostile text stays text in each", async () => {
    const long = "x".repeat(90);
    const product = { id: "odd", title: `Mug ${HOSTILE}`, url: "javascript:window.pwned=1", price: "1" };
    const order = paidOrder("#1042", { items: [{ title: HOSTILE, quantity: 1 }] });
    const shop = await openDeskShop({
      files: { "feed.json": feed({ products: [product], orders: [order] }), "policy.md": POLICY },
      claude: [{ call: ["search_catalog", { query: `mug ${HOSTILE}` }] }, { say: `Refunded! ${HOSTILE}` }],
      config: { store: { name: HOSTILE, currency: "USD" } },
    });
    const requests = [`${HOSTILE} ${long}`, { order: { number: "1042", email: SHOPPER } }];
    const { reference } = await shop.openCase(requests, { message: `${HOSTILE} ${long}` });
    const [{ conversation_id }] = await shop.rows("cases");
    await shop.state.db.updateTable("turns").set({ gap: "not_covered" }).where("position", "=", 1).execute();
    shop.mail.refuse.recipient = 550;
    await shop.deliver();
    const page = await signedIn(await linkFor(shop));
    async function visit(path, shows = "<img src=x") {
      await page.goto(shop.url + path);
      expect(await page.locator("main").innerText(), path).toContain(shows);
      await expectSound(page);
    }

    for (const path of [
      "",
      "/cases",
      `/cases/${reference}`,
      "/conversations",
      `/conversations/${conversation_id}`,
      "/answers",
    ]) {
      await visit(`/console${path}`);
    }
    await follow(page, "<img src=x");
    await page.getByLabel("Your answer").fill(HOSTILE);
    await expectSound(page);
    await press(page, "Publish this answer");
    await page.getByText("The answer is published").waitFor();
    await visit("/console/answers");
    await page.getByRole("link", { name: "<img src=x" }).last().click();
    expect(await page.getByLabel("Your answer").inputValue()).toBe(HOSTILE);
    await page.getByLabel("Your answer").fill("Half of a better one");
    await press(page, "Withdraw this answer");
    await page.getByText("The answer is withdrawn").waitFor();
    expect(await page.getByLabel("Your answer").inputValue()).toBe("Half of a better one");
    await expectSound(page);
    await visit("/console/log");
    await visit("/console/spend", "Spent");
    await visit("/console/outbox", "Not sent");
    await visit("/console/verbs", "Pause the model");
    await visit("/agents", "search_catalog");
    await page.emulateMedia({ colorScheme: "dark" });
    await visit(`/console/cases/${reference}?order=1042&amount=999`, "The most that can be refunded");
  });
});
