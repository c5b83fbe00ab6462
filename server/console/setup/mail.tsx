// The Mail page. A server is saved only once it has taken a test message.

import { randomUUID } from "node:crypto";
import { isIP } from "node:net";
import { Hono } from "hono";
import type { ReactElement } from "react";
import { z } from "zod";
import { isReadable } from "../../config/sealing.ts";
import { type MailServer, saveSetting } from "../../db/settings.ts";
import { InputError } from "../../errors.ts";
import { sealMailPassword, sendMail } from "../../outbox/mail.ts";
import type { Services } from "../../setup/services.ts";
import { type ConsoleContext, type ConsoleEnv, type Fields, useServices } from "../ui/context.ts";
import { EditForm, Field, SecretField } from "../ui/forms.tsx";
import { redirectWithFlash, storeName } from "../ui/layout.tsx";
import { handleEdit, parseForm, readEdit, readPasswords, refuseIfStale } from "../ui/requests.ts";
import { RemoveForm, showSetupPage } from "./frame.tsx";
import {
  changeSettings,
  describeVariable,
  replaceSetting,
  SETTING_LABELS,
  saveChanges,
  settingFields,
  settingProps,
  settingsForm,
} from "./settings.ts";

const USUAL_PORT = 587;
const SERVER_FIELDS = ["host", "port", "user"];
const LABELS = { host: "Host", port: "Port", ...SETTING_LABELS };
const TYPE_THE_PASSWORD = "Password: type it. A saved password is never sent to another host, port or user.";

const isHost = (host: string): boolean => isIP(host) > 0 || z.regexes.hostname.test(host);
const isPort = (port: string): boolean => /^[1-9]\d*$/.test(port) && Number(port) <= 65_535;

const mailForm = settingsForm.extend({
  host: z
    .string()
    .toLowerCase()
    .refine(isHost, "expected a name such as smtp.example.com, and nothing else")
    .exactOptional(),
  port: z.string().refine(isPort, "expected a number such as 587 or 465").transform(Number).default(USUAL_PORT),
  user: z.string().optional(),
});

export const mailRoutes = new Hono<ConsoleEnv>()
  .get("/", showMail)
  .post("/", handleEdit(saveMail, showMail))
  .post("/remove", async (c) => {
    await replaceSetting(c, "smtp", undefined, "Removed the mail server.");
    return redirectWithFlash(c, "/setup/mail", "saved");
  });

function savedFields({ config, settings, outbox }: Services): Fields {
  const { host, port = USUAL_PORT, user } = settings().smtp ?? {};
  return { ...settingFields(config(), ["from", "to"]), ...(!outbox.smtpUrl && { host, port: String(port), user }) };
}

async function saveMail(c: ConsoleContext): Promise<Response> {
  const { services, fields } = c.var;
  const password = (await readPasswords(c)).password?.trim();
  // Some providers' one token is both. As a user name it would be shown, and kept in backups.
  if (password && fields.user === password) fields.user = undefined;
  if (password && services.outbox.smtpUrl) throw new InputError("fixed", describeVariable("SMTP_URL"));
  const edit = readEdit(c, savedFields(services));
  // The server's fields are saved as a whole, or not at all.
  const isServerChanged = Boolean(password) || SERVER_FIELDS.some((name) => name in edit.changed);
  const serverFields = isServerChanged && Object.fromEntries(SERVER_FIELDS.map((name) => [name, edit.merged[name]]));
  const { host, port, user, ...changes } = parseForm(mailForm, LABELS, { ...edit.changed, ...serverFields });
  if (password) refuseIfStale(edit, SERVER_FIELDS);
  const server = host ? addPassword(services, { host, port, user }, password) : services.settings().smtp;
  await sendTestMail(services, server, edit.merged);
  await changeSettings(c, async (transaction) => {
    await saveChanges(c, transaction, changes);
    if (isServerChanged) await saveSetting(transaction, "smtp", server);
    return isServerChanged && `Set the mail server to ${host}, port ${port}.`;
  });
  services.outbox.wake();
  return redirectWithFlash(c, "/setup/mail", "tested");
}

function addPassword({ hash, settings }: Services, server: MailServer, password?: string): MailServer {
  if (password) return { ...server, sealed: sealMailPassword(hash, server, password) };
  const saved = settings().smtp;
  if (saved?.host === server.host && saved.port === server.port && saved.user === server.user) return saved;
  if (server.user) throw new InputError("no_password", TYPE_THE_PASSWORD);
  return server;
}

/** Only a real message shows whether the sender is allowed. */
async function sendTestMail({ outbox }: Services, smtp: MailServer | undefined, typed: Fields): Promise<void> {
  const saved = outbox.config();
  const from = "from" in typed ? typed.from : saved.mail.from;
  const config = { ...saved, mail: { from }, digest: { to: typed.to ?? from } };
  if (!smtp && !outbox.smtpUrl) throw new InputError("no_host", "Host: fill this in.");
  if (!config.digest.to) throw new InputError("no_recipient", "Email for your digest: fill this in.");
  const message = {
    subject: `Mail works for ${storeName(config)}`,
    text: "This is the test that you asked for in the console. The digest, and news of each case, will come the same way.",
  };
  const result = await sendMail({ ...outbox, config: () => config, settings: () => ({ smtp }) }, randomUUID(), message);
  if (result.kind !== "done") throw new InputError("mail_failed", result.cause);
}

function showMail(c: ConsoleContext): Response {
  const { services } = c.var;
  const fromHint = "One that this account may send from. If empty, your email for shoppers.";
  const page = (
    <>
      <p>Mail carries your digest, news of each case, your replies to shoppers, and sign-in links.</p>
      <EditForm action="/setup/mail" saved={savedFields(services)} submit="Send a test and save" busy="Sending a test…">
        <ServerFields />
        <Field {...settingProps(services.config(), "from", fromHint)} type="email" />
        <Field {...settingProps(services.config(), "to", "The test goes here too.")} type="email" />
      </EditForm>
      {services.settings().smtp && <RemoveForm page="mail" submit="Remove the saved mail server" />}
    </>
  );
  return showSetupPage(c, "Mail", page);
}

function ServerFields(): ReactElement {
  const { outbox, hash, settings } = useServices();
  if (outbox.smtpUrl) {
    return <p className="note">{describeVariable("SMTP_URL")} The server and its password cannot be changed here.</p>;
  }
  const plain = { autoCapitalize: "none", autoComplete: "off", spellCheck: false, maxLength: 254 };
  const hostHint = "Your mail provider lists these under SMTP.";
  const isSaved = isReadable(hash, settings().smtp?.sealed);
  return (
    <>
      <Field name="host" label="Host" hint={hostHint} placeholder="smtp.example.com" required {...plain} />
      <Field name="port" label="Port" hint="Usually 587 or 465." inputMode="numeric" />
      <Field
        name="user"
        label="User name"
        hint="Leave it empty if one token is both this and the password."
        {...plain}
      />
      <SecretField name="password" label="Password" hint="It is stored encrypted." isSaved={isSaved} />
    </>
  );
}
