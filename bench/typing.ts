// From a tap on the launcher to typing, on a throttled phone with nothing fetched ahead.
// The baseline is the same widget without the loader's own field, where typing has to wait for the panel.

import type { Page } from "playwright-core";
import { launchChromium, showStorefront } from "./support/browser.ts";
import { median, report } from "./support/report.ts";
import { serve, shopWith } from "./support/stage.ts";

const TAPS = 5;
const TARGET_MS = 1000;
const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
/** Chrome's "Slow 4G", and the slowdown that Lighthouse gives a phone's processor. */
const NETWORK = { offline: false, latency: 562.5, downloadThroughput: 180_000, uploadThroughput: 84_375 };
const CPU_SLOWDOWN = 4;
/** Long enough to go on past the panel's arrival. It has no space, which would press a focused launcher. */
const QUESTION = "which-mugs-can-go-in-the-microwave";
const KEY_MS = 50;

interface Tap {
  /** Until a field has the focus. */
  fieldMs: number;
  keysLost: number;
}

/** Runs in the page, by its own clock, from the finger coming down. */
function timeTap(): Promise<number> {
  let tappedAt = Number.NaN;
  addEventListener("pointerdown", (event) => (tappedAt = event.timeStamp));
  return new Promise((resolve) => {
    document.querySelector("floorwalker-chat")?.shadowRoot?.addEventListener("focusin", ({ target }) => {
      if ((target as Element).matches("input, textarea")) resolve(performance.now() - tappedAt);
    });
  });
}

async function throttle(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", NETWORK);
  await session.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
}

async function tapAndType(hasEarlyField: boolean): Promise<Tap> {
  const page = await browser.newPage(PHONE);
  await showStorefront(page, server, "en");
  if (!hasEarlyField) await page.evaluate("HTMLInputElement.prototype.focus = () => {}");
  await page.addScriptTag({ url: "/widget.js" });
  const { x = 0, y = 0 } = (await page.getByRole("button", { name: "Ask" }).boundingBox()) ?? {};
  await throttle(page);
  const timing = page.evaluate(timeTap);
  await page.evaluate("new Promise(requestAnimationFrame)");

  await page.touchscreen.tap(x + 20, y + 20);
  await page.keyboard.type(QUESTION, { delay: KEY_MS });

  const fieldMs = await timing;
  const typed = await page.getByRole("dialog").getByRole("textbox").inputValue();
  await page.close();
  return { fieldMs, keysLost: QUESTION.length - typed.length };
}

function summarize(taps: Tap[], figure: keyof Tap): string {
  const values = taps.map((tap) => Math.round(tap[figure]));
  return `${median(values)}, at worst ${Math.max(...values)}`;
}

const shop = await shopWith([]);
const { url: server } = await serve(shop);
const browser = await launchChromium();
const taps: Tap[] = [];
const baseline: Tap[] = [];
for (let run = 0; run < TAPS; run++) {
  taps.push(await tapAndType(true));
  baseline.push(await tapAndType(false));
}
report([
  {
    what: `Keys lost, of ${QUESTION.length}`,
    measured: `${summarize(taps, "keysLost")}; baseline ${summarize(baseline, "keysLost")}`,
    target: "0",
    isMet: taps.every(({ keysLost }) => keysLost === 0),
  },
  {
    what: "Tap to a field that takes keys, ms",
    measured: `${summarize(taps, "fieldMs")}; baseline ${summarize(baseline, "fieldMs")}`,
    target: `under ${TARGET_MS}`,
    isMet: taps.every(({ fieldMs }) => fieldMs < TARGET_MS),
  },
]);
await browser.close();
await shop.close();
