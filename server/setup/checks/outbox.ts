// Checks that the outbox can reach the founder, shoppers and the merchant's own server.

import type { Desk } from "../../desk/desk.ts";
import { REFUND_REFUSALS } from "../../desk/refunds/records.ts";
import { refundsOffReason } from "../../desk/refunds/sign.ts";
import { pluralize } from "../../format.ts";
import { checkMail } from "../../outbox/mail.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import { founderChannels, readUndelivered } from "../../outbox/queue.ts";
import { type CheckResult, fault, ok, warning } from "./result.ts";

const EXAMPLE = "smtps://user:password@smtp.example.com";

export async function checkMailSetup(outbox: Outbox): Promise<CheckResult[]> {
  const recipient = outbox.config().digest?.to;
  const result = await checkMail(outbox);
  if (result.ok) {
    const works = ok(`The mail server answers, and mail goes out from ${result.from}.`);
    const noRecipient = warning("The digest and news of a case go to nobody.", "Set digest.to in floorwalker.yaml.");
    return founderChannels(outbox).length > 0 ? [works] : [works, noRecipient];
  }
  if (result.reason === "failed") {
    const fix = "Check the host, port and password in SMTP_URL. Port 465 takes smtps://, and 587 takes smtp://.";
    return [fault(result.cause, fix)];
  }
  const fix = `Set SMTP_URL in the folder's .env, as in ${EXAMPLE}.`;
  if (recipient) return [fault(`digest.to is set but SMTP_URL is not, so nothing reaches ${recipient}.`, fix)];
  return [warning("Mail is not set up, so neither the digest nor your replies to shoppers are mailed.", fix)];
}

export async function checkOutbox(desk: Desk): Promise<CheckResult[]> {
  const stuck = await readUndelivered(desk.state.db, desk.now());
  const text = `${pluralize(stuck.length, "message")} could not be confirmed as delivered. The latest cause: ${stuck.at(-1)?.cause}`;
  return [
    refundsOffReason(desk) === "no_secret" &&
      fault(REFUND_REFUSALS.no_secret, "Set it in the folder's .env, and in the webhook's receiver."),
    stuck.length > 0 && warning(text, "Fix that, then send each again or drop it, in the console."),
  ].filter((result) => result !== false);
}
