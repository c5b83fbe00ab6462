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
import { readPasswords } from "../pages/sign-in.tsx";
import type { ConsoleContext, ConsoleEnv } from "../ui/context.ts";
import {
  describeVariable,
  type Edit,
  EditForm,
  type FormState,
  formValues,
  handleEditForm,
  parseAll,
  parseField,
  refuseIfStale,
  SecretField,
} from "../ui/edit.tsx";
import { Field, type Fields, Form } from "../ui/forms.tsx";
import { redirectWithFlash, storeName } from "../ui/layout.tsx";
import { showSetupPage } from "./frame.tsx";
import { parseChanges, saveChanges, saveWithAudit, settingFields, settingProps } from "./settings.ts";

const USUAL_PORT = "587";
const SERVER_FIELDS = ["host", "port", "user"];
const TYPE_THE_PASSWORD = "Password: type it. A saved password is never sent to another host, port or user.";

const hostName = z
  .string()
  .toLowerCase()
  .refine(
    (host) => isIP(host) > 0 || z.regexes.hostname.test(host),
    "expected a name such as smtp.example.com, and nothing else",
  );
const portNumber = z
  .string()
  .refine((port) => /^[1-9]\d*$/.test(port) && Number(port) <= 65_535, "expected a number such as 587 or 465")
  .transform(Number);

export const mailRoutes = new Hono<ConsoleEnv>()
  .on(["GET", "POST"], "/", (c) => handleEditForm(c, currentFields(c.var.services), showMail, saveMail))
  .post("/remove", async (c) => {
    await saveWithAudit(c, "smtp", undefined, "Removed the mail server.");
    return redirectWithFlash(c, "/setup/mail", "saved");
  });

function currentFields({ config, settings, outbox }: Services): Fields {
  const { host, port = USUAL_PORT, user } = settings().smtp ?? {};
  return { ...settingFields(config(), ["from", "to"]), ...(!outbox.smtpUrl && { host, port: String(port), user }) };
}

async function saveMail(c: ConsoleContext, edit: Edit): Promise<Response> {
  const { services, session } = c.var;
  const password = (await readPasswords(c)).password?.trim();
  // Some providers' one token is both. As a user name it would be shown, and kept in backups.
  if (password && edit.merged.user === password) edit.merged.user = edit.changed.user = undefined;
  const isServerChanged = Boolean(password) || SERVER_FIELDS.some((name) => name in edit.changed);
  if (password && services.outbox.smtpUrl) throw new InputError("fixed", describeVariable("SMTP_URL"));
  const { server, changes } = parseAll({
    server: () => (isServerChanged ? parseServer(services, edit, password) : services.settings().smtp),
    changes: () => parseChanges(edit.changed),
  });
  await sendTestMail(services, server, edit.merged);
  await services.state.durableTransaction(async (transaction) => {
    await saveChanges(services.config(), transaction, session.audit, changes);
    if (!isServerChanged) return;
    await saveSetting(transaction, "smtp", server);
    await session.audit(transaction, "setting", `Set the mail server to ${server?.host}, port ${server?.port}.`);
  });
  services.outbox.wake();
  return redirectWithFlash(c, "/setup/mail", "tested");
}

function parseServer({ hash, settings }: Services, edit: Edit, password?: string): MailServer {
  const { host, port = USUAL_PORT, user } = edit.merged;
  const server = parseAll({
    host: () => parseField("host", "Host", hostName, host),
    port: () => parseField("port", "Port", portNumber, port),
    user: () => user,
  });
  if (password) {
    refuseIfStale(edit, SERVER_FIELDS);
    return { ...server, sealed: sealMailPassword(hash, server, password) };
  }
  const saved = settings().smtp;
  if (saved?.host === server.host && saved.port === server.port && saved.user === user) return saved;
  if (user) throw new InputError("no_password", TYPE_THE_PASSWORD);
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

function showMail(c: ConsoleContext, form: FormState): Response {
  const { services } = c.var;
  const props = settingProps.bind(null, services.config(), form);
  const page = (
    <>
      <p>Mail carries your digest, news of each case, your replies to shoppers, and sign-in links.</p>
      <EditForm action="/setup/mail" form={form} submit="Send a test and save" busy="Sending a test…">
        {services.outbox.smtpUrl ? (
          <p className="note">{describeVariable("SMTP_URL")} The server and its password cannot be changed here.</p>
        ) : (
          <ServerFields services={services} values={formValues(form)} />
        )}
        <Field
          {...props("from", "One that this account may send from. If empty, your email for shoppers.")}
          type="email"
        />
        <Field {...props("to", "The test goes here too.")} type="email" />
      </EditForm>
      {services.settings().smtp && (
        <Form action="/setup/mail/remove" className="entry" look="plain" submit="Remove the saved mail server" />
      )}
    </>
  );
  return showSetupPage(c, "Mail", page, form.problem);
}

function ServerFields({ services, values }: { services: Services; values: Fields }): ReactElement {
  const sealed = services.settings().smtp?.sealed;
  const plain = { autoCapitalize: "none", autoComplete: "off", spellCheck: false, maxLength: 254 };
  return (
    <>
      <Field
        name="host"
        label="Host"
        hint="Your mail provider lists these under SMTP."
        placeholder="smtp.example.com"
        defaultValue={values.host}
        required
        {...plain}
      />
      <Field name="port" label="Port" hint="Usually 587 or 465." defaultValue={values.port} inputMode="numeric" />
      <Field
        name="user"
        label="User name"
        hint="Leave it empty if one token is both this and the password."
        defaultValue={values.user}
        {...plain}
      />
      <SecretField
        name="password"
        label="Password"
        hint="It is stored encrypted."
        isSaved={isReadable(services.hash, sealed)}
      />
    </>
  );
}
