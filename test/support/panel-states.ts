// Walks the panel through every state that it has, against a real shop, in any language.

import { replyToCase } from "../../server/desk/cases/reply.ts";
import { fillPlaceholders, TABLES } from "../../server/languages/wording.ts";
import { importFrom } from "../../server/sources/import.ts";
import { shopifyProductEntry } from "../../server/sources/vendors/shopify/products.ts";
import { feed, ORDERS, POLICY, PRODUCTS } from "./fixtures.ts";
import { briefingIn, point } from "./models.ts";

const PICTURED = ["harbor-mug", "trail-bottle", "summit-hoodie", "market-tote"];
const products = PRODUCTS.map((product) => ({
  ...product,
  ...(PICTURED.includes(product.id) && { image: `/images/${product.id}.svg` }),
  ...(product.id === "camp-mug" && { formerPrice: "22.00" }),
}));

const CAP_COLORS = "Sand Olive Rust Teal Plum Coral Moss Slate Ochre Ivory Cocoa Denim Mint Lilac".split(" ");
const SHOPIFY_CAP = {
  id: 7,
  title: "Mariner Cap",
  handle: "mariner-cap",
  body_html: "<p>Washed cotton, with a brass buckle.</p>",
  published_at: "2026-01-01T00:00:00Z",
  options: [{ name: "Color", position: 1 }],
  images: [{ src: "/images/mariner-cap.svg" }],
  variants: CAP_COLORS.map((option1, index) => ({ id: 71 + index, option1, price: "16.00", available: true })),
};

/** Only a product from a platform has a cart link. */
export function importShopifyCap({ folder, hash, now }) {
  async function* read() {
    yield { kind: "catalog", entries: [shopifyProductEntry(SHOPIFY_CAP, "USD")] };
  }
  return importFrom([{ id: "caps", name: "caps", read }], { folder, hash, now: now() });
}

const WARRANTY = "\n## Warranty\n\nThe warranty covers:\n\n- cracked handles\n- peeling print\n";

const ADVICE = {
  lead: "found",
  products: [point("harbor-mug", [2], { mark: "pick" }), point("camp-mug", [2], { mark: "no_match" })],
  ask: "budget",
  sentence: "The Harbor Mug is the easier one to look after.",
};

/** Claude answers only questions that start with "please", so that both modes are seen. */
const model = (body) => (briefingIn(body).question.startsWith("please ") ? { answer: ADVICE } : { say: "" });

export const FULL_STORE = {
  files: {
    "feed.json": feed({ products, orders: ORDERS }),
    "policy.md": POLICY + WARRANTY,
  },
  config: {
    store: {
      currency: "USD",
      contact: { email: "help@example.com", phone: "+1 202 555 0100", replyTime: "We reply within a business day." },
    },
    verbs: { tell_shopper: 3 },
    widget: { color: "#0f5c63" },
  },
  claude: model,
};

export function themed(lang, theme) {
  const colors = theme === "dark" ? "background:#111316;color:#e8e8e8" : "background:#fff;color:#222";
  return { lang, head: `<style>body{font-family:"Noto Sans","Noto Sans Arabic",sans-serif;${colors}}</style>` };
}

/** Calls `look` with each state's name once the panel is in it. */
export async function walkStates(tab, look) {
  const { site, shop, page, panel, field, say, send, press, call } = tab;
  const lines = TABLES[site.page.lang];
  const button = (name) => panel.getByRole("button", { name, exact: true }).last();
  async function state(name, sign) {
    await (typeof sign === "string" ? panel.getByText(sign).last() : sign).waitFor();
    await look(name);
  }

  await importShopifyCap(shop);
  await state("launcher", page.getByRole("button", { name: lines.launcher }));
  await call("open");
  await state("greeting", button(lines.chip_order));
  await page.evaluate(() => history.pushState(null, "", "/products/summit-hoodie"));
  await state("product page", button(new RegExp(fillPlaceholders(lines.details_of, { product: ".?Summit Hoodie" }))));
  await page.evaluate(() => history.pushState(null, "", "/"));

  await say("please show me mugs");
  await state("cards with marks, a sentence and a question", lines.written_by_ai);
  await button(lines.rate_up).click();
  await state("rated", panel.getByRole("button", { pressed: true }));
  await press(/Harbor Mug/);
  await press(/^White/);
  await state("options", `White: ${lines.stock_sold_out}`);
  await say("Mariner Cap");
  await press(/^Olive/);
  await state("cart link", lines.add_to_cart);
  await button(fillPlaceholders(lines.show_all, { count: CAP_COLORS.length })).click();
  await state("all options", panel.locator("button:focus", { hasText: "Mint" }));
  await say("Harbor Mug or Trail Bottle, what's the difference?");
  await state("comparison", panel.getByRole("group", { name: lines.comparison }));
  await say("how much for 250 Market Totes?");
  await state("estimate", lines.estimate);
  await say("how long does shipping take?");
  await state("quote with a table", "Express");
  await say("what does the warranty cover if it arrives broken?");
  await state("quote with a list", "peeling print");
  await say("???");
  await state("help", lines.help);
  await button(lines.start_over).click();

  await say("where is my order?");
  await state("order form", button(lines.show_order));
  await panel.getByLabel(lines.order_number).fill("1042");
  await panel.getByLabel(lines.order_contact).fill("nobody@example.com");
  await press(lines.show_order);
  await state("order not found", lines.order_not_found);
  await panel.getByLabel(lines.order_contact).fill("shopper@example.com");
  await press(lines.show_order);
  await state("order", "PP123");

  await say("cancel my order");
  await state("hand-off", TABLES.en.cannot_change);
  await button(lines.case_start).click();
  await state("case form", button(lines.case_send));
  await panel.getByLabel(lines.case_email).fill("shopper@example");
  await button(lines.case_send).click();
  await state("case refused", lines.case_refused);
  await panel.getByLabel(lines.case_email).fill("shopper@example.com");
  await button(lines.case_send).click();
  await state("case opened", lines.case_opened_no_mail.split("{")[0].trim());
  const [{ reference }] = await shop.rows("cases");
  await replyToCase(shop.desk, reference, "It is cancelled.\nThe money will be back in three days.");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await state("reply", "It is cancelled.");
  await button(lines.start_over).click();
  await state("start over", lines.start_over_warning);
  await button(lines.keep_case).click();
  await panel.getByRole("button", { name: lines.to_assistant, exact: true }).click();

  await field.fill("too long ".repeat(300));
  await state("too long", lines.message_too_long);
  const held = [];
  await page.route("**/v1/**", (route) => held.push(route));
  await send("anything in red?");
  await state("waiting", lines.waiting);
  await page.route("**/v1/**", (route) => route.abort());
  await held[0]?.abort();
  await state("failed", button(lines.retry));
  await page.route("**/v1/conversation", () => {});
  await page.reload();
  await state("restoring", panel.locator('.log[aria-live="off"]'));
  await call("reset");
  await state("offline", lines.unreachable);
  await call("close");
  await page.route("**/panel-*", (route) => route.abort());
  await page.reload();
  await page.getByRole("button", { name: lines.launcher }).click();
  await state("no panel", page.getByRole("button", { name: lines.launcher_failed }));
}
