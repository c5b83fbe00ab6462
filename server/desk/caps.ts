// Tells the founder when the day or the month has used 80% of its cap.

import { consoleUrl } from "../founder/address.ts";
import { formatCap, formatDollars, formatShare } from "../founder/dollars.ts";
import { capsMicros, periodKey } from "../meter/ledger.ts";
import { readSpend } from "../meter/spend.ts";
import { DAY_MS, dayOf, monthOf } from "../shop/calendar.ts";
import type { Desk } from "./desk.ts";
import { founderChannels, notifyFounder, outboxId } from "./outbox/queue.ts";

export const WARNING_SHARE = 0.8;

export async function queueCapWarnings(desk: Desk): Promise<void> {
  const day = dayOf(desk.shop.now(), desk.shop.config.store.timezone);
  await queueCapWarning(desk, "day", day, day);
  await queueCapWarning(desk, "month", monthOf(day), day);
}

async function queueCapWarning(desk: Desk, cap: "day" | "month", period: string, day: string): Promise<void> {
  const { shop } = desk;
  const { db } = shop.state;
  const capMicros = capsMicros(shop.config.caps)[cap];
  const [channel] = founderChannels(desk);
  if (!channel || capMicros === 0) return;
  // The budget is one row, but it counts holds too, so the ledger has the last word.
  const budget = await db
    .selectFrom("budgets")
    .selectAll()
    .where("key", "=", periodKey(cap, period))
    .executeTakeFirst();
  if ((budget?.used_micros ?? 0) < capMicros * WARNING_SHARE) return;
  // A cap that is raised warns again.
  const key = `cap:${period}:${capMicros}`;
  if (await db.selectFrom("outbox").select("id").where("id", "=", outboxId(channel, key)).executeTakeFirst()) return;
  const spentMicros = (await readSpend(db, day, shop.now()))[`${cap}Micros`];
  if (spentMicros < capMicros * WARNING_SHARE) return;

  const subject = `Model spend is at ${formatShare(spentMicros, capMicros)} of the ${cap}'s cap`;
  const text = [
    `${subject}: ${formatDollars(spentMicros)} of ${formatCap(capMicros)} for ${period}.`,
    `At the cap, shoppers get direct answers from the same records, without Claude. To raise it, set caps.${cap} in floorwalker.yaml.`,
    await consoleUrl(shop, db, "/spend"),
  ];
  // By the next day the digest has said it.
  const envelope = { key, label: `The warning about the ${cap}'s cap`, expiresAt: shop.now() + DAY_MS };
  await db
    .transaction()
    .execute((transaction) =>
      notifyFounder(desk, transaction, envelope, { subject, text: text.filter(Boolean).join("\n\n") }),
    );
}
