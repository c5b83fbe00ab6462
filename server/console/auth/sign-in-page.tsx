// The sign-in page, in each of its states.

import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { ReactElement } from "react";
import { hasSampleRecords } from "../../db/store.ts";
import { founderChannels } from "../../outbox/queue.ts";
import type { ConsoleContext } from "../ui/context.ts";
import { Field, Form, FormError } from "../ui/forms.tsx";
import { renderPublicPage } from "../ui/layout.tsx";
import { MIN_PASSWORD_LENGTH, readPasswordHash } from "./password.ts";
import { findValidToken, hasAnyoneSignedIn, LINK_MINUTES } from "./sessions.ts";

export const LINK_EXPIRED = "That link has been used or has expired. Get a new one.";
const LINK_SENT = `If that is the digest's address, a link is on its way to it. It works once, within ${LINK_MINUTES} minutes.`;

interface SignInState {
  problem?: string;
  /** The page to land on. */
  next?: string;
}

function respond(c: ConsoleContext, page: ReactElement, status: ContentfulStatusCode): Response {
  return c.html(renderPublicPage(c.var.services.config(), "Sign in to the console", page), status);
}

export function showLinkSent(c: ConsoleContext): Response {
  return respond(c, <p role="status">{LINK_SENT}</p>, 200);
}

export async function showSignIn(c: ConsoleContext, status: 200 | 401 | 429, state: SignInState): Promise<Response> {
  const { outbox } = c.var.services;
  // The page is still shown when the database is away.
  const hasPassword = await readPasswordHash(outbox.state.db).then(Boolean, () => true);
  const isFirst = !(await hasAnyoneSignedIn(outbox.state.db).catch(() => true));
  const fields = { next: state.next };
  const mailLook = hasPassword || isFirst ? "second" : undefined;
  const page = (
    <>
      <FormError>{state.problem}</FormError>
      {hasPassword && (
        <>
          <Form action="/sign-in/password" fields={fields} submit="Sign in">
            <Field name="password" label="Password" type="password" autoComplete="current-password" required />
          </Form>
          <h2>Forgotten it?</h2>
          <p>A link that works once signs you in, and lets you choose a new password.</p>
        </>
      )}
      {isFirst && (
        <Form action="/sign-in" method="get" fields={fields} submit="Use this link">
          <p>Nobody has signed in yet. Until someone has, the server prints a link in its log each time it starts.</p>
          <Field name="token" label="The link from the log" autoComplete="off" autoCapitalize="none" required />
        </Form>
      )}
      {founderChannels(outbox).includes("mail") && (
        <Form action="/sign-in/mail" fields={fields} submit="Mail me a link" look={mailLook}>
          <Field name="email" label="The address that the digest goes to" type="email" autoComplete="email" required />
        </Form>
      )}
      <p className="quiet">
        With a terminal, run the command that starts the server with <code>login</code> in place of <code>serve</code>.
        It takes the same <code>--dir</code>, and prints a link.
      </p>
    </>
  );
  return respond(c, page, status);
}

/** Mail scanners open every link that they see, so opening one only shows this form. */
export async function showLinkForm(
  c: ConsoleContext,
  token: string,
  { problem, next }: SignInState,
): Promise<Response> {
  const { services } = c.var;
  const isLive = await findValidToken(services, "sign_in_links", token);
  if (!isLive) return showSignIn(c, 401, { problem: LINK_EXPIRED, next });
  const isPasswordOptional = (await readPasswordHash(services.state.db)) || hasSampleRecords(services.store);
  const page = (
    <Form action="/sign-in" fields={{ token, next }} submit="Sign in">
      <FormError>{problem}</FormError>
      <p>This link works once, and keeps this browser signed in for 30 days.</p>
      {isPasswordOptional ? (
        <details open={problem !== undefined}>
          <summary>Choose a new password too</summary>
          <NewPasswordFields />
        </details>
      ) : (
        <>
          <p>Choose a password now. It is how you get back in.</p>
          <NewPasswordFields required />
        </>
      )}
    </Form>
  );
  return respond(c, page, problem ? 400 : 200);
}

export function NewPasswordFields({ required }: { required?: boolean }): ReactElement {
  const shared = { type: "password", autoComplete: "new-password", minLength: MIN_PASSWORD_LENGTH, required };
  return (
    <>
      <Field name="password" label="New password" hint={`At least ${MIN_PASSWORD_LENGTH} characters.`} {...shared} />
      <Field name="repeated" label="The same again" {...shared} />
    </>
  );
}
