import { z } from "zod";
import { type Desk, openDesk } from "../desk/desk.ts";
import { deliverOutbox } from "../desk/outbox/deliver.ts";
import { mailConfigError } from "../desk/outbox/mail.ts";
import { founderChannels, outboxId } from "../desk/outbox/queue.ts";
import { retryDelivery } from "../desk/outbox/undelivered.ts";
import { digestKey, queueDigest } from "../desk/schedule.ts";
import { LIST_LENGTH } from "../founder/digest/activity.ts";
import { buildDigest } from "../founder/digest.ts";
import { formatDigest } from "../founder/digest-text.ts";
import { InputError } from "../input-error.ts";
import { dayOf } from "../shop/calendar.ts";
import { withShop } from "../shop/open.ts";
import type { OutboxRow } from "../state/desk-tables.ts";
import { type CommonOptions, print, readFolder } from "./folder.ts";

export async function runDigest(options: CommonOptions & { date?: string; send?: boolean }): Promise<void> {
  if (!z.iso.date().optional().safeParse(options.date).success) {
    throw new InputError(
      "bad_date",
      `--date ${options.date} is not a day. Write it as YYYY-MM-DD, such as 2026-12-01.`,
    );
  }
  const folder = readFolder(options.dir);
  await withShop(folder, async (shop) => {
    const day = options.date ?? dayOf(shop.now(), shop.config.store.timezone);
    if (options.send) console.error(await sendDigest(openDesk(shop, folder.environment), day));
    const digest = await buildDigest(shop, day);
    print(options, digest, formatDigest(digest, LIST_LENGTH));
  });
}

/** Says what became of it on each channel. */
async function sendDigest(desk: Desk, day: string): Promise<string> {
  const { shop } = desk;
  const channels = founderChannels(desk);
  const { to } = shop.config.digest ?? {};
  const cause = desk.smtpUrl && !to ? "digest.to is not set." : mailConfigError(desk);
  if (channels.length === 0) {
    const advice = "Mail needs SMTP_URL and digest.to; Slack needs FLOORWALKER_SLACK_WEBHOOK.";
    throw new InputError("no_channel", `The digest was not sent. ${cause} ${advice}`);
  }
  if (to && cause) console.error(`It cannot go by mail. ${cause}`);
  const ids = channels.map((channel) => outboxId(channel, digestKey(shop, day)));
  // One that the founder dropped is now wanted after all.
  await shop.state.db.deleteFrom("outbox").where("id", "in", ids).where("state", "=", "dropped").execute();
  await queueDigest(desk, shop.state.db, day);
  const readRows = (): Promise<OutboxRow[]> =>
    shop.state.db.selectFrom("outbox").selectAll().where("id", "in", ids).orderBy("id").execute();
  const before = await readRows();
  for (const id of ids) await retryDelivery(desk, id);
  // A failure is this command's own message, and is not said twice.
  shop.log.level = "error";
  await deliverOutbox(desk, { first: ids });
  const rows = await readRows();
  const report = rows.map((row, index) => describeDelivery(row, before[index]?.state === "done")).join(" ");
  if (rows.some(({ last_error }) => last_error)) throw new InputError("not_sent", report);
  return report;
}

function describeDelivery({ channel, state, last_error }: OutboxRow, wasDone: boolean): string {
  const way = channel === "mail" ? "by mail" : "to Slack";
  if (state === "done") return wasDone ? `This digest was already sent ${way}.` : `Sent ${way}.`;
  if (!last_error) return `Another process is sending it ${way}.`;
  const next = state === "waiting" ? " It is kept, and serve or sync will try again." : "";
  return `The digest could not be sent ${way}: ${last_error.replace(/\.?$/, ".")}${next}`;
}
