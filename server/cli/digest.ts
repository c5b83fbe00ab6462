import type { Command } from "commander";
import { z } from "zod";
import type { Environment } from "../config/read.ts";
import type { OutboxRow } from "../db/state-tables/desk.ts";
import { openDesk } from "../desk/desk.ts";
import { LIST_LENGTH } from "../digest/activity.ts";
import { buildDigest } from "../digest/digest.ts";
import { formatDigest } from "../digest/render.tsx";
import { digestKey, queueDigest } from "../digest/schedule.ts";
import { InputError } from "../errors.ts";
import { hasMailServer, mailConfigError } from "../outbox/mail.ts";
import { founderChannels, outboxId, retryDelivery } from "../outbox/queue.ts";
import { type Resources, withResources } from "../setup/services.ts";
import { storeToday } from "../time.ts";
import { deliverOutbox } from "../worker/senders.ts";
import { type CommonOptions, defineCommand, print, readFolder } from "./command.ts";

export const command: Command = defineCommand(
  "digest",
  "Show what needs you, a day's model spend and what shoppers asked",
  `
Spend is in US dollars, for the day, its month and the 30 days that end on it. Days are
those of store.timezone. serve and sync send yesterday's digest by themselves, from
digest.at. --send sends this one now, once however often it is asked.

Examples:
  floorwalker digest
  floorwalker digest --date 2026-12-01 --json
  floorwalker digest --send`,
)
  .option("--date <YYYY-MM-DD>", "the day to show (default: today so far)")
  .option("--send", "also send it, by mail to digest.to and to Slack")
  .action(runDigest);

async function runDigest(options: CommonOptions & { date?: string; send?: boolean }): Promise<void> {
  if (!z.iso.date().optional().safeParse(options.date).success) {
    throw new InputError(
      "bad_date",
      `--date ${options.date} is not a day. Write it as YYYY-MM-DD, such as 2026-12-01.`,
    );
  }
  const folder = readFolder(options.dir);
  await withResources(folder, async (resources) => {
    const day = options.date ?? storeToday(resources);
    if (options.send) console.error(await sendDigest(resources, folder.environment, day));
    const digest = await buildDigest(resources, day);
    print(options, digest, formatDigest(digest, LIST_LENGTH));
  });
}

/** Says what became of it on each channel. */
async function sendDigest(resources: Resources, environment: Environment, day: string): Promise<string> {
  const desk = openDesk(resources, environment);
  const { outbox } = desk;
  const { db } = resources.state;
  const channels = founderChannels(outbox);
  const { to } = resources.config().digest ?? {};
  const cause = hasMailServer(outbox) && !to ? "digest.to is not set." : mailConfigError(outbox);
  if (channels.length === 0) {
    const advice = "Set up mail or Slack in the console, or set SMTP_URL and digest.to, or FLOORWALKER_SLACK_WEBHOOK.";
    throw new InputError("no_channel", `The digest was not sent. ${cause} ${advice}`);
  }
  if (to && cause) console.error(`It cannot go by mail. ${cause}`);
  const ids = channels.map((channel) => outboxId(channel, digestKey(outbox, day)));
  // One that the founder dropped is now wanted after all.
  await db.deleteFrom("outbox").where("id", "in", ids).where("state", "=", "dropped").execute();
  await queueDigest(outbox, db, day);
  const readRows = (): Promise<OutboxRow[]> =>
    db.selectFrom("outbox").selectAll().where("id", "in", ids).orderBy("id").execute();
  const before = await readRows();
  for (const id of ids) await retryDelivery(outbox, id);
  // A failure is this command's own message, and is not said twice.
  resources.log.level = "error";
  await deliverOutbox({ ...resources, desk }, { first: ids });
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
