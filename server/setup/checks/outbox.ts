// Checks that the outbox can reach the founder, shoppers and the merchant's own server.

import { explainLoss } from "../../config/sealing.ts";
import type { Desk } from "../../desk/desk.ts";
import { REFUND_REFUSALS } from "../../desk/refunds/records.ts";
import { refundsOffReason } from "../../desk/refunds/sign.ts";
import { pluralize } from "../../format.ts";
import { checkMail } from "../../outbox/mail.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import { founderChannels, readUndelivered } from "../../outbox/queue.ts";
import { type CheckResults, fault, ok, warning } from "./result.ts";

const EXAMPLE = "smtps://user:password@smtp.example.com";

export async function checkMailSetup(outbox: Outbox): Promise<CheckResults> {
  const recipient = outbox.config().digest?.to;
  const result = await checkMail(outbox);
  if (result.ok) {
    const text = "The digest and news of a case go to nobody.";
    return [
      ok(`The mail server answers, and mail goes out from ${result.from}.`),
      founderChannels(outbox).length === 0 &&
        warning(text, "Set digest.to in floorwalker.yaml.", "Give your own address."),
    ];
  }
  if (result.reason === "failed") {
    const inUrl = "Check the host, port and password in SMTP_URL. Port 465 takes smtps://, and 587 takes smtp://.";
    if (outbox.smtpUrl) return [fault(result.cause, inUrl, inUrl)];
    return [fault(result.cause, "Correct it on the console's Mail page.", "Correct it.")];
  }
  const fixes = [`Set it up in the console, or set SMTP_URL, as in ${EXAMPLE}.`, "Enter your mail server."] as const;
  if (recipient) return [fault(`Mail is not set up, so nothing reaches ${recipient}.`, ...fixes)];
  return [warning("Mail is not set up, so neither the digest nor your replies to shoppers are mailed.", ...fixes)];
}

/** Slack's address cannot be tried without posting to the channel. */
export function checkSlack({ slackUrl, settings, hash }: Outbox): CheckResults {
  const loss = !slackUrl && explainLoss(hash, settings().slack?.sealed);
  const text = `Slack's address cannot be read, because ${loss}.`;
  return loss ? [fault(text, "Enter it again in the console.", "Enter it again.")] : [];
}

export async function checkOutbox(desk: Desk): Promise<CheckResults> {
  const stuck = await readUndelivered(desk.state.db, desk.now());
  const text = `${pluralize(stuck.length, "message")} could not be confirmed as delivered. The latest cause: ${stuck.at(-1)?.cause}`;
  const retry = "Fix that, then send each again or drop it";
  return [
    refundsOffReason(desk) === "no_secret" &&
      fault(REFUND_REFUSALS.no_secret, "Set it in the folder's .env, and in the webhook's receiver."),
    stuck.length > 0 && warning(text, `${retry}, in the console.`, `${retry}.`),
  ];
}
