// One walk, with real keys and clicks, in each browser engine. FLOORWALKER_SCREENSHOTS=FOLDER saves a picture of each step.

import { mkdirSync, writeFileSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openStorefront } from "../support/browser.ts";
import { ENGINES } from "../support/engines.ts";
import { FULL_STORE } from "../support/panel-states.ts";
import { serveOnLoopback } from "../support/ports.ts";
import { heldBack } from "../support/stand-in.ts";

const SCREENS = { "beside the page": { width: 1100, height: 800 }, "as a sheet": { width: 450, height: 760 } };
const PAGE = {
  body: '<footer style="position:fixed;inset:auto 0 0;height:80px;background:#eee">Total $42.00</footer>',
  head: `<style>body { font-family: sans-serif }</style><script>
    window.heard = [];
    for (const type of ["error", "unhandledrejection"]) addEventListener(type, (event) => heard.push(event.message ?? type));
    document.addEventListener("keydown", (event) => heard.push(event.key), true);
  </script>`,
};

/** Runs in the page. What a shopper would see of the widget. */
function readWidget() {
  const root = document.querySelector("floorwalker-chat")?.shadowRoot;
  const dialog = root?.querySelector("dialog[open]");
  const focused = root?.activeElement;
  return {
    isClearOfBar: root?.querySelector("button").getBoundingClientRect().bottom < innerHeight - 80,
    isOpen: Boolean(dialog),
    text: dialog?.textContent ?? "",
    focus: focused?.ariaLabel ?? focused?.closest("label, button")?.textContent.trim() ?? "",
    typed: focused?.value ?? "",
  };
}

/** Runs in the page. The middle of the last control that is named so, provided that nothing covers it. */
function locateControl(name) {
  const root = document.querySelector("floorwalker-chat")?.shadowRoot;
  const controls = [...(root?.querySelectorAll("button, a, label, textarea") ?? [])];
  const control = controls.findLast((it) => (it.ariaLabel ?? it.textContent).trim().startsWith(name));
  if (!control) return null;
  control.scrollIntoView({ block: "nearest" });
  const { left, top, width, height } = control.getBoundingClientRect();
  const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
  return control.contains(root.elementFromPoint(x, y)) ? { x, y } : null;
}

function shopperIn(tab, title) {
  const eventually = (read) => expect.poll(read, { timeout: 15_000 });
  const sees = (state) => eventually(() => tab.evaluate(readWidget)).toMatchObject(state);
  return {
    sees,
    async reads(step, pattern) {
      await sees({ text: expect.stringMatching(pattern) });
      const folder = process.env.FLOORWALKER_SCREENSHOTS;
      if (!folder) return;
      mkdirSync(join(folder, title), { recursive: true });
      writeFileSync(join(folder, title, `${step}.png`), await tab.screenshot());
    },
    async click(name) {
      await eventually(() => tab.evaluate(locateControl, name)).not.toBeNull();
      await tab.clickAt(await tab.evaluate(locateControl, name));
    },
    async enter(text) {
      await tab.type(text);
      await tab.press("Enter");
    },
  };
}

/** Stands between the page and the shop, and holds the panel's file back until `release` is called. */
async function startSlowLink(shop) {
  const { until, release } = heldBack();
  const link = await serveOnLoopback(async (request, response) => {
    if (request.url.includes("/panel-")) await until;
    const { method, headers } = request;
    const pass = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    request.pipe(httpRequest(shop.url + request.url, { method, headers }, pass).on("error", () => response.destroy()));
  });
  onTestFinished(link.close);
  return { url: link.url, release };
}

async function walk(tab, title) {
  const { site, shop } = await openStorefront({ ...FULL_STORE, claude: undefined, page: PAGE });
  const link = await startSlowLink(shop);
  site.widgetAt = link.url;
  const { sees, reads, click, enter } = shopperIn(tab, title);
  await tab.goto(site.url);

  await sees({ isClearOfBar: true });
  await click("Ask");
  await tab.type("mu");
  await reads("early typing", /^$/);
  link.release();
  await sees({ isOpen: true, focus: "Message", typed: "mu" });
  await reads("greeting", /Where is my order\?/);
  await enter("gs");
  await reads("cards", /mugs.*Harbor Mug.*Automatic reply/s);
  await sees({ focus: "Message", typed: "" });

  await tab.press("Escape");
  await sees({ isOpen: false, focus: "Ask" });
  expect(await tab.evaluate(() => window.heard), "keys and errors that reached the page").toEqual([]);
  await tab.press("Enter");
  await sees({ isOpen: true, focus: "Message", typed: "" });
  await enter("harbor mug");
  await click("White");
  await reads("options", /White: Sold out/);

  await click("Message");
  await enter("where is my order?");
  await click("Order number");
  await tab.type("1042");
  await tab.press("Tab");
  await tab.type("shopper@example.com");
  await reads("order form", /Email or phone/);
  await tab.press("Enter");
  await reads("order", /Shipped.*PP123/s);

  await click("Talk to a person");
  await click("What do you need?");
  await tab.press("End");
  await tab.type(" It has not come.");
  await reads("case form", /Your email/);
  await click("Send to the store");
  await reads("case", /Your message is with the store/);

  expect(await shop.rows("cases")).toMatchObject([{ email: "shopper@example.com" }]);
  expect(await shop.rows("case_messages")).toMatchObject([{ text: expect.stringContaining("It has not come.") }]);
  expect(await tab.evaluate(() => window.heard)).toEqual(["Enter"]);
}

test.for(Object.keys(ENGINES))(
  "in %s a shopper finds a product and an order, and opens a case",
  async (engine, context) => {
    const tab = await ENGINES[engine](context);
    for (const [screen, size] of Object.entries(SCREENS)) {
      await tab.resize(size);
      await walk(tab, `${engine} ${screen}`);
    }
  },
);
