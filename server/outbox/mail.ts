// Sends mail over SMTP.

import { createHash } from "node:crypto";
import type { Transporter } from "nodemailer";
import type { Config } from "../config/schema.ts";
import { errorMessage } from "../errors.ts";
import type { DeliveryResult, Message, Outbox } from "./outbox.ts";

type MailCheck = { ok: true; from: string } | { ok: false; reason: "not_set_up" | "failed"; cause: string };

function senderAddress({ mail, store, digest }: Config): string | undefined {
  return mail.from ?? store.contact?.email ?? digest?.to;
}

export function canMail(outbox: Outbox): boolean {
  return mailConfigError(outbox) === null;
}

/** What keeps mail from being tried at all. The URL holds a password, so it is never repeated. */
export function mailConfigError({ smtpUrl, config }: Outbox): string | null {
  if (!smtpUrl) return "SMTP_URL is not set.";
  if (!/^smtps?:\/\/[^/]/.test(smtpUrl) || !URL.canParse(smtpUrl)) {
    return "SMTP_URL is not an address such as smtps://user:password@smtp.example.com. Percent-encode the password.";
  }
  return senderAddress(config()) ? null : "Mail has no sender. Set mail.from or digest.to in floorwalker.yaml.";
}

async function openTransport({ smtpUrl, timeoutMs }: Outbox): Promise<Transporter> {
  const { createTransport } = await import("nodemailer");
  const timeouts = {
    dnsTimeout: timeoutMs,
    connectionTimeout: timeoutMs,
    greetingTimeout: timeoutMs,
    socketTimeout: timeoutMs,
  };
  // A relay on this machine has a certificate of its own making, and nobody can stand between it and us.
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(new URL(smtpUrl as string).hostname);
  return createTransport({ url: smtpUrl, ...timeouts, tls: { rejectUnauthorized: !isLocal } });
}

/** Connects and signs in, and sends nothing. */
export async function checkMail(outbox: Outbox): Promise<MailCheck> {
  const configError = mailConfigError(outbox);
  if (configError) return { ok: false, reason: outbox.smtpUrl ? "failed" : "not_set_up", cause: configError };
  try {
    await (await openTransport(outbox)).verify();
    return { ok: true, from: senderAddress(outbox.config()) as string };
  } catch (error) {
    return { ok: false, reason: "failed", cause: `The mail server at SMTP_URL failed: ${errorMessage(error)}` };
  }
}

/** With no `to` it is for the founder, at whatever address they have by now. */
export async function sendMail(outbox: Outbox, id: string, message: Message, to?: string): Promise<DeliveryResult> {
  const config = outbox.config();
  const recipient = to ?? config.digest?.to;
  if (!recipient) return { kind: "deferred", cause: "digest.to is not set." };
  const sender = senderAddress(config) as string;
  try {
    await (await openTransport(outbox)).sendMail({
      from: { name: config.store.name ?? "Floorwalker", address: sender },
      to: { name: "", address: recipient },
      replyTo: to && config.store.contact?.email,
      messageId: buildMessageId(outbox, id, sender),
      // RFC 3834: the founder's out-of-office reply is not to answer it.
      headers: to ? {} : { "Auto-Submitted": "auto-generated" },
      subject: message.subject,
      text: message.text,
      html: message.html,
    });
    return { kind: "done" };
  } catch (error) {
    return classifyMailError(error);
  }
}

/** The same for every attempt and instance, and different for two stores that share a mailbox. */
function buildMessageId({ hash }: Outbox, id: string, sender: string): string {
  const name = createHash("sha256").update(hash("case", id)).digest("hex").slice(0, 32);
  return `<${name}@${sender.split("@").at(-1)}>`;
}

/** A 5xx to the recipient or the body is final (RFC 5321, 4.2.1). A wrong password or sender can be corrected. */
function classifyMailError(error: unknown): DeliveryResult {
  const { command, responseCode } = error as { command?: string; responseCode?: number };
  // Servers repeat the recipient in their answer, and this goes to the log.
  const cause = errorMessage(error).replace(/[^\s<]+@[^\s>]+/g, "address");
  if (!responseCode || (command !== "RCPT TO" && command !== "DATA")) return { kind: "unreachable", cause };
  return { kind: responseCode >= 500 ? "refused" : "deferred", cause };
}
