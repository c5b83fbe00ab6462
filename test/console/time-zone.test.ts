// The caps go by the store's days, and the console sets its time zone. That must never open a second set of caps.

import { expect, test } from "vitest";
import { openDeskShop } from "../support/desk.ts";
import { modeOf, openShop } from "../support/shop.ts";
import { signIn } from "./founder.ts";

/** At 10:30 UTC on December 15, it is the 16th in the first of these and still the 14th in the second. */
const [AHEAD, BEHIND] = ["Pacific/Kiritimati", "Pacific/Pago_Pago"];
const now = "2026-12-15T10:30:00Z";

const MINUTES_TO_UTC_MIDNIGHT = 13.5 * 60;

test("no time zone opens a second spend cap before the day that has spent is over", async () => {
  const claude = (body) => ({ call: ["lookup_order", {}], usage: { output_tokens: body.max_tokens } });
  // Room for one call a day.
  const shop = await openShop({ claude, now, config: { caps: { day: 0.003 } } });
  const founder = await signIn(shop);
  const ask = async () => modeOf(await shop.shopper().ask("where is my order"));
  const modes = [];

  for (const timezone of ["UTC", "Europe/Paris", BEHIND, AHEAD]) {
    await founder.post("/setup/details", { timezone });
    modes.push(await ask());
  }
  shop.passMinutes(MINUTES_TO_UTC_MIDNIGHT - 1);
  modes.push(await ask());
  shop.passMinutes(1);
  modes.push(await ask(), await ask());

  expect(shop.config().store.timezone).toBe(AHEAD);
  expect(modes).toEqual(["claude", "direct", "direct", "direct", "direct", "claude", "direct"]);
  expect((await shop.rows("ledger")).map(({ day }) => day).sort()).toEqual(["2026-12-15", "2026-12-16"]);
});

test("no time zone opens a second refund cap before the day that has refunded is over", async () => {
  const shop = await openDeskShop({ now, config: { refunds: { day: 10 } } });
  const { approve, offer } = await shop.caseOn();
  const founder = await signIn(shop);
  const refund = async () => (await offer()).code ?? (await approve("10")).refund.day;
  const outcomes = [];

  for (const timezone of ["UTC", BEHIND, AHEAD]) {
    await founder.submit("/setup/details", { timezone });
    outcomes.push(await refund());
  }
  shop.passMinutes(MINUTES_TO_UTC_MIDNIGHT);
  outcomes.push(await refund());

  expect(outcomes).toEqual(["2026-12-15", "over_day_cap", "over_day_cap", "2026-12-16"]);
});
