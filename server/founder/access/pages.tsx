import type { ReactElement } from "react";
import { Field, FormError } from "../ui/forms.tsx";
import { CONSOLE } from "../ui/viewer.ts";
import { LINK_MINUTES } from "./sessions.ts";

export function RequestLinkForm({ canMail, problem }: { canMail: boolean; problem?: string }): ReactElement {
  return (
    <>
      <FormError>{problem}</FormError>
      <p>The console has no password. You sign in with a link that works once.</p>
      {canMail && (
        <form method="post" action={`${CONSOLE}/sign-in/mail`}>
          <Field name="email" label="The address that the digest goes to" type="email" autoComplete="email" required />
          <button type="submit">Mail me a link</button>
        </form>
      )}
      <p>
        {canMail ? "Or run" : "To get one, run"} <code>npx floorwalker login</code> in the store's folder. Until someone
        has signed in, the server also prints a link in its log each time it starts.
      </p>
    </>
  );
}

export function LinkSentNote(): ReactElement {
  return (
    <p role="status">
      If that is the digest's address, a link is on its way to it. It works once, within {LINK_MINUTES} minutes.
    </p>
  );
}

/** Mail scanners open every link that they see, so opening one only shows this button. */
export function RedeemLinkForm({ token }: { token: string }): ReactElement {
  return (
    <form method="post" action={`${CONSOLE}/sign-in`}>
      <input type="hidden" name="token" value={token} />
      <p>This link works once, and keeps this browser signed in for 30 days.</p>
      <button type="submit">Sign in</button>
    </form>
  );
}
