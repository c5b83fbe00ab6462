// The caps go by the store's days, and the console sets its time zone. These show how far that reaches, and no further.

import { expect, test } from "vitest";
import { openDeskShop } from "../support/desk.ts";
import { modeOf, openShop } from "../support/shop.ts";
import { signIn } from "./founder.ts";

/** At 10:30 UTC on December 15, it is the 16th in the first of these and still the 14th in the second. */
const [AHEAD, BEHIND] = ["Pacific/Kiritimati", "Pacific/Pago_Pago"];
const now = "2026-12-15T10:30:00Z";

test("another time zone can open another date's spend cap, but never one date's twice", async () => {
  const claude = (body) => ({ call: ["lookup_order", {}], usage: { output_tokens: body.max_tokens } });
  // Room for one call a day.
  const shop = await openShop({ claude, now, config: { caps: { day: 0.003 } } });
  const founder = await signIn(shop);
  const modes = [];

  for (const timezone of ["UTC", "Europe/Paris", AHEAD, BEHIND, "UTC", AHEAD, BEHIND]) {
    await founder.post("/setup/details", { timezone });
    modes.push(modeOf(await shop.shopper().ask("where is my order")));
  }

  expect(modes).toEqual(["claude", "direct", "claude", "claude", "direct", "direct", "direct"]);
  expect((await shop.rows("ledger")).map(({ day }) => day).sort()).toEqual(["2026-12-14", "2026-12-15", "2026-12-16"]);
});

test("another time zone can open another date's refund cap, but never one date's twice", async () => {
  const shop = await openDeskShop({ now, config: { refunds: { day: 10 } } });
  const { approve, offer } = await shop.caseOn();
  const founder = await signIn(shop);
  const outcomes = [];

  for (const timezone of ["UTC", "Europe/Paris", AHEAD, "UTC", AHEAD]) {
    await founder.submit("/setup/details", { timezone });
    outcomes.push((await offer()).code ?? (await approve("10")).refund.day);
  }

  expect(outcomes).toEqual(["2026-12-15", "over_day_cap", "2026-12-16", "over_day_cap", "over_day_cap"]);
});
