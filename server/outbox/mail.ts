// Sends mail over SMTP, through the server at SMTP_URL or else the one that was entered in the console.

import { createHash } from "node:crypto";
import { unescape as percentDecoded } from "node:querystring";
import type { Transporter } from "nodemailer";
import type { Config } from "../config/schema.ts";
import { explainLoss, seal, unseal } from "../config/sealing.ts";
import type { Hash } from "../config/secret.ts";
import type { MailServer } from "../db/settings.ts";
import { errorMessage } from "../errors.ts";
import type { DeliveryResult, Message, Outbox } from "./outbox.ts";

/** TLS from the first byte. Some providers also offer it on 2465, for hosts that block 465. */
const TLS_PORTS = [465, 2465];
const THIS_MACHINE = ["localhost", "127.0.0.1", "[::1]", "::1"];

type MailCheck = { ok: true; from: string } | { ok: false; reason: "not_set_up" | "failed"; cause: string };
type SmtpError = { code?: string; command?: string; responseCode?: number };

interface Connection {
  host: string;
  user: string;
  password: string;
  /** As nodemailer takes them. */
  options: object;
}

function mailDestination({ host, port, user }: MailServer): string {
  return `mail ${JSON.stringify([host, port, user])}`;
}

export function sealMailPassword(hash: Hash, server: MailServer, password: string): string {
  return seal(hash, mailDestination(server), password);
}

function senderAddress({ mail, store, digest }: Config): string | undefined {
  return mail.from ?? store.contact?.email ?? digest?.to;
}

export function hasMailServer({ smtpUrl, settings }: Outbox): boolean {
  return Boolean(smtpUrl ?? settings().smtp);
}

export function canMail(outbox: Outbox): boolean {
  return mailConfigError(outbox) === null;
}

/** What keeps mail from being tried at all. The URL holds a password, so it is never repeated. */
export function mailConfigError(outbox: Outbox): string | null {
  const { smtpUrl, config, settings, hash } = outbox;
  if (!hasMailServer(outbox)) return "No mail server is set up, in the console or as SMTP_URL.";
  if (smtpUrl && (!/^smtps?:\/\/[^/]/.test(smtpUrl) || !URL.canParse(smtpUrl))) {
    return "SMTP_URL is not an address such as smtps://user:password@smtp.example.com. Percent-encode the password.";
  }
  const loss = !smtpUrl && explainLoss(hash, settings().smtp?.sealed);
  if (loss) return `The mail password must be entered again, because ${loss}.`;
  return senderAddress(config()) ? null : "Mail has no sender. Give one in the console, or set mail.from or digest.to.";
}

function readConnection({ smtpUrl, settings, hash }: Outbox): Connection {
  if (smtpUrl) {
    const { hostname: host, username, password } = new URL(smtpUrl);
    return { host, user: percentDecoded(username), password: percentDecoded(password), options: { url: smtpUrl } };
  }
  const server = settings().smtp as MailServer;
  const password = unseal(hash, mailDestination(server), server.sealed) ?? "";
  // Some providers' one token is both the user name and the password.
  const { host, port, user = password } = server;
  const auth = password ? { user, pass: password } : undefined;
  return { host, user, password, options: { host, port, secure: TLS_PORTS.includes(port), auth } };
}

async function openTransport({ host, password, options }: Connection, timeoutMs: number): Promise<Transporter> {
  const { createTransport } = await import("nodemailer");
  const timeouts = {
    dnsTimeout: timeoutMs,
    connectionTimeout: timeoutMs,
    greetingTimeout: timeoutMs,
    socketTimeout: timeoutMs,
  };
  // A relay on this machine has a certificate of its own making, and nobody can stand between it and us.
  const isRemote = !THIS_MACHINE.includes(host);
  // Otherwise the password goes in clear to a server that offers no STARTTLS, or whose offer was removed on the way.
  const requireTLS = isRemote && password !== "";
  return createTransport({ ...options, ...timeouts, requireTLS, tls: { rejectUnauthorized: isRemote } });
}

/** Connects and signs in, and sends nothing. */
export async function checkMail(outbox: Outbox): Promise<MailCheck> {
  const configError = mailConfigError(outbox);
  if (configError) return { ok: false, reason: hasMailServer(outbox) ? "failed" : "not_set_up", cause: configError };
  const connection = readConnection(outbox);
  try {
    await (await openTransport(connection, outbox.timeoutMs)).verify();
    return { ok: true, from: senderAddress(outbox.config()) as string };
  } catch (error) {
    return { ok: false, reason: "failed", cause: describeMailError(error, connection) };
  }
}

/** With no `to` it is for the founder, at whatever address they have by now. */
export async function sendMail(outbox: Outbox, id: string, message: Message, to?: string): Promise<DeliveryResult> {
  const config = outbox.config();
  const recipient = to ?? config.digest?.to;
  if (!recipient) return { kind: "deferred", cause: "digest.to is not set." };
  const sender = senderAddress(config) as string;
  const configError = mailConfigError(outbox);
  if (configError) return { kind: "unreachable", cause: configError };
  const connection = readConnection(outbox);
  try {
    await (await openTransport(connection, outbox.timeoutMs)).sendMail({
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
    return { kind: classifyMailError(error as SmtpError), cause: describeMailError(error, connection) };
  }
}

/** The same for every attempt and instance, and different for two stores that share a mailbox. */
function buildMessageId({ hash }: Outbox, id: string, sender: string): string {
  const name = createHash("sha256").update(hash("case", id)).digest("hex").slice(0, 32);
  return `<${name}@${sender.split("@").at(-1)}>`;
}

/** A 5xx to the recipient or the body is final (RFC 5321, 4.2.1). A wrong password or sender can be corrected. */
function classifyMailError({ command, responseCode }: SmtpError): "unreachable" | "refused" | "deferred" {
  if (!responseCode || (command !== "RCPT TO" && command !== "DATA")) return "unreachable";
  return responseCode >= 500 ? "refused" : "deferred";
}

/** Servers repeat the recipient in their answer, and may repeat the login. This goes to the log. */
function describeMailError(error: unknown, { user, password }: Connection): string {
  const toBase64 = (text: string): string => Buffer.from(text).toString("base64");
  const secrets = password ? [toBase64(`\0${user}\0${password}`), toBase64(password), password] : [];
  const said = secrets.reduce((text, secret) => text.replaceAll(secret, "[secret]"), errorMessage(error));
  return `The mail server ${explainMailError(error as SmtpError, said)} (${said.replace(/[^\s<]+@[^\s>]+/g, "address").trim()})`;
}

function explainMailError({ code, command, responseCode }: SmtpError, said: string): string {
  if (code === "EDNS") return "could not be found. Check the spelling of its host.";
  if (/certificate/i.test(said))
    return "has no valid certificate for that host. Use the name that your provider gives.";
  if (code === "ETLS") return "offers no encryption on that port, so no password was sent. Try port 465 or 587.";
  if (code === "EAUTH") return "refused the user name or password. Some providers need an app password.";
  if (responseCode === 530) return "needs a user name and password.";
  if (command === "MAIL FROM") return "refused the sender. Use an address that this account may send from.";
  if (command === "RCPT TO") return "refused the recipient.";
  if (responseCode) return "refused the mail.";
  return "did not answer. Check its host and port. If this server's host blocks 465 and 587, try 2525.";
}
