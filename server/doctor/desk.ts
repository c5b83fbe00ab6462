// Whether the desk can reach the founder, shoppers and the merchant's own server.

import type { Desk } from "../desk/desk.ts";
import { checkMail } from "../desk/outbox/mail.ts";
import { founderChannels } from "../desk/outbox/queue.ts";
import { readUndelivered } from "../desk/outbox/undelivered.ts";
import { REFUND_REFUSALS } from "../desk/refunds/refusals.ts";
import { refundsOffReason } from "../desk/refunds/sign.ts";
import { pluralize } from "../wording.ts";
import { type CheckResult, fault, ok, warning } from "./finding.ts";

const EXAMPLE = "smtps://user:password@smtp.example.com";

export async function checkMailSetup(desk: Desk): Promise<CheckResult[]> {
  const recipient = desk.shop.config.digest?.to;
  const result = await checkMail(desk);
  if (result.ok) {
    const works = ok(`The mail server answers, and mail goes out from ${result.from}.`);
    const noRecipient = warning("The digest and news of a case go to nobody.", "Set digest.to in floorwalker.yaml.");
    return founderChannels(desk).length > 0 ? [works] : [works, noRecipient];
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
  const stuck = await readUndelivered(desk.shop);
  const text = `${pluralize(stuck.length, "message")} could not be confirmed as delivered. The latest cause: ${stuck.at(-1)?.cause}`;
  return [
    refundsOffReason(desk) === "no_secret" &&
      fault(REFUND_REFUSALS.no_secret, "Set it in the folder's .env, and in the webhook's receiver."),
    stuck.length > 0 && warning(text, "Mend that, then send each again or drop it, in the console."),
  ].filter((verdict) => verdict !== false);
}
