// Setting or changing the password while signed in, and signing out.

import { Hono } from "hono";
import { deleteCookie } from "hono/cookie";
import { InputError } from "../../errors.ts";
import {
  findPasswordProblem,
  hashPassword,
  rememberBrowser,
  savePassword,
  TOO_MANY_TRIES,
  tryPassword,
} from "../auth/password.ts";
import { COOKIE_PATH, endSession, SESSION_COOKIE } from "../auth/sessions.ts";
import { NewPasswordFields } from "../auth/sign-in-page.tsx";
import { CONSOLE, type ConsoleContext, type ConsoleEnv } from "../ui/context.ts";
import { EditForm, Field, Form } from "../ui/forms.tsx";
import { redirectWithFlash } from "../ui/layout.tsx";
import { handleForm, readPasswords } from "../ui/requests.ts";
import { showSetupPage } from "./frame.tsx";

const GUESS_PROBLEMS = { right: undefined, wrong: "That is not the current password.", limited: TOO_MANY_TRIES };

export const passwordRoutes = new Hono<ConsoleEnv>()
  .get("/password", showPassword)
  .post("/password", handleForm(changePassword, showPassword, "Nothing was changed."))
  .post("/sign-out", signOut);

async function changePassword(c: ConsoleContext): Promise<Response> {
  const { services, session } = c.var;
  const { password = "", repeated, current = "" } = await readPasswords(c);
  const problem =
    findPasswordProblem(password, repeated) ??
    GUESS_PROBLEMS[session.hasPassword ? await tryPassword(c, current, session.id) : "right"];
  if (problem) throw new InputError("bad_password", problem);
  const hash = await hashPassword(password);
  await services.state.durableTransaction((transaction) => savePassword(transaction, session, hash));
  await rememberBrowser(c);
  return redirectWithFlash(c, "/password", "saved");
}

/** The console's own buttons send `careful`: with no password, there may be no way back in. */
async function signOut(c: ConsoleContext): Promise<Response> {
  const { services, session } = c.var;
  const { everywhere, careful } = c.var.fields;
  if (careful && !session.hasPassword) {
    return c.redirect(`${CONSOLE}/password?leaving=${everywhere ? "everywhere" : "here"}`, 303);
  }
  await endSession(services, session.id, Boolean(everywhere));
  deleteCookie(c, SESSION_COOKIE, { path: COOKIE_PATH });
  return c.redirect(`${CONSOLE}/sign-in`, 303);
}

function showPassword(c: ConsoleContext): Response {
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
      <EditForm action="/password" submit={hasPassword ? "Change the password" : "Set the password"}>
        {hasPassword && (
          <Field name="current" label="Current password" type="password" autoComplete="current-password" required />
        )}
        <NewPasswordFields required />
      </EditForm>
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
  return showSetupPage(c, "Password", page);
}
