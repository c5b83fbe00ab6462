// FLOORWALKER_SCREENSHOTS=FOLDER also saves a picture of each state, for looking at.

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { axeViolations, hasChromium, PHONE, useStorefronts } from "../support/browser.ts";
import { FULL_STORE, themed, walkStates } from "../support/panel-states.ts";

const SCREENS = {
  375: PHONE,
  1280: { viewport: { width: 1280, height: 800 } },
  320: { viewport: { width: 320, height: 256 } },
};
const LOOKS = [
  ["en", "light", 375],
  ["en", "dark", 1280],
  ["ar", "light", 375],
  ["de", "dark", 375],
  ["ja", "light", 1280],
  // 1280 by 1024 at 400%, where WCAG asks that nothing need scrolling in two directions.
  ["fr", "light", 320],
];

/** What sticks out of the panel's sides, other than a table that scrolls by itself. */
function overflowing(dialog) {
  const { left, right } = dialog.getBoundingClientRect();
  const sticksOut = (box) => box.width > 0 && (box.left < left - 1 || box.right > right + 1);
  const elements = [...dialog.querySelectorAll(":not(.scrolls *)")];
  return elements.filter((element) => sticksOut(element.getBoundingClientRect())).map(({ outerHTML }) => outerHTML);
}

describe.skipIf(!hasChromium)("every state of the panel", () => {
  const visit = useStorefronts();
  const folder = process.env.FLOORWALKER_SCREENSHOTS;

  test.each(LOOKS)("passes axe-core and fits, in %s on a %s page at %i px", async (lang, theme, width) => {
    const tab = await visit({ ...FULL_STORE, page: themed(lang, theme), tab: SCREENS[width] });
    const faults = [];

    await walkStates(tab, async (state) => {
      const violations = await axeViolations(tab.page);
      const outside = (await tab.panel.count()) ? await tab.panel.evaluate(overflowing) : [];
      faults.push(...[...violations, ...outside].map((fault) => `${state}: ${fault}`));
      if (folder) await tab.page.screenshot({ path: join(folder, `${lang} ${theme} ${width}`, `${state}.png`) });
    });

    expect(faults).toEqual([]);
  });
});
