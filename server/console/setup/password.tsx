// Setting or changing the password while signed in, and signing out.

import { Hono } from "hono";
import {
  findPasswordProblem,
  hashPassword,
  rememberBrowser,
  savePassword,
  TOO_MANY_TRIES,
  tryPassword,
} from "../auth/password.ts";
import { clearSessionCookie, endAllSessions, endSession } from "../auth/sessions.ts";
import { NewPasswordFields, readPasswords } from "../pages/sign-in.tsx";
import { CONSOLE, type ConsoleContext, type ConsoleEnv } from "../ui/context.ts";
import { Field, Form, FormError, readFields } from "../ui/forms.tsx";
import { redirectWithFlash } from "../ui/layout.tsx";
import { showSetupPage } from "./frame.tsx";

const GUESS_PROBLEMS = { right: undefined, wrong: "That is not the present password.", limited: TOO_MANY_TRIES };

export const passwordRoutes = new Hono<ConsoleEnv>()
  .get("/password", (c) => showPassword(c))
  .post("/password", changePassword)
  .post("/sign-out", signOut);

async function changePassword(c: ConsoleContext): Promise<Response> {
  const { services, session } = c.var;
  const { password = "", repeated, present = "" } = await readPasswords(c);
  const problem =
    findPasswordProblem(password, repeated) ??
    GUESS_PROBLEMS[session.hasPassword ? await tryPassword(c, services, present, session.id) : "right"];
  if (problem) return showPassword(c, `${problem} Nothing was changed.`);
  const hash = await hashPassword(password);
  await services.state.durableTransaction((transaction) => savePassword(transaction, session, hash));
  await rememberBrowser(c, services);
  return redirectWithFlash(c, "/password", "saved");
}

/** The console's own buttons send `careful`: with no password, there may be no way back in. */
async function signOut(c: ConsoleContext): Promise<Response> {
  const { services, session } = c.var;
  const { everywhere, careful } = await readFields(c);
  if (careful && !session.hasPassword) {
    return c.redirect(`${CONSOLE}/password?leaving=${everywhere ? "everywhere" : "here"}`, 303);
  }
  await (everywhere ? endAllSessions : endSession)(services, session.id);
  clearSessionCookie(c);
  return c.redirect(`${CONSOLE}/sign-in`, 303);
}

function showPassword(c: ConsoleContext, problem?: string): Response {
  const { hasPassword } = c.var.session;
  const leaving = !hasPassword && c.req.query("leaving");
  const page = (
    <>
      {leaving && (
        <p className="note warn">You are still signed in. Choose a password first, to be sure of a way back.</p>
      )}
      <p>
        The password signs you in with no link and no mail.
        {hasPassword &&
          " Changing it signs out every other browser. If you have forgotten it, a sign-in link sets a new one."}
      </p>
      <Form action="/password" data-keep submit={hasPassword ? "Change the password" : "Set the password"}>
        <FormError>{problem}</FormError>
        {hasPassword && (
          <Field name="present" label="Present password" type="password" autoComplete="current-password" required />
        )}
        <NewPasswordFields required />
      </Form>
      {leaving && (
        <Form
          action="/sign-out"
          fields={{ everywhere: leaving === "everywhere" ? "yes" : "" }}
          submit="Sign out with no password. I can get a link another way"
          look="plain"
        />
      )}
    </>
  );
  return showSetupPage(c, "Password", page, problem);
}
