// One walk, with real keys and clicks, in each browser engine. FLOORWALKER_SCREENSHOTS=FOLDER saves a picture of each step.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openStorefront } from "../support/browser.ts";
import { ENGINES } from "../support/engines.ts";
import { FULL_STORE } from "../support/panel-states.ts";

const SCREENS = { "beside the page": { width: 1100, height: 800 }, "as a sheet": { width: 450, height: 760 } };
const PAGE = {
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

const WALKS = Object.keys(ENGINES).flatMap((engine) => Object.keys(SCREENS).map((screen) => [engine, screen]));

test.for(WALKS)("in %s, %s, a shopper finds a product and an order, and opens a case", async (walk, context) => {
  const [engine, screen] = walk;
  const tab = await ENGINES[engine](SCREENS[screen], context);
  const { site, shop } = await openStorefront({ ...FULL_STORE, claude: undefined, page: PAGE });
  const { sees, reads, click, enter } = shopperIn(tab, walk.join(" "));
  await tab.goto(site.url);

  await click("Ask");
  await sees({ isOpen: true, focus: "Message" });
  await reads("greeting", /Where is my order\?/);
  await enter("mugs");
  await reads("cards", /Harbor Mug.*Automatic reply/s);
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
});
