import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { messageOf } from "../../input-error.ts";
import type { Installation } from "../../installation.ts";
import { askForLink } from "../access/routes.tsx";
import { htmlOf, PublicPage } from "./document.tsx";
import { CONSOLE } from "./viewer.ts";

const UNAVAILABLE =
  "The console could not finish that just now. Try again in a minute; the server's log has the cause.";
const SIGNED_OUT = "You are signed out, so nothing was changed.";

/** It reads no database, since that may be what failed. */
export function showFailure(c: Context, installation: Installation, error: Error): Response {
  const { shop } = installation;
  const refusal = error instanceof HTTPException ? error : undefined;
  if (refusal?.status === 401) return askForLink(c, installation, 401, c.req.method === "POST" ? SIGNED_OUT : "");
  if (!refusal) shop.log.error({ route: c.req.path, cause: messageOf(error) }, "A console page failed");
  const page = (
    <PublicPage title="That did not work" config={shop.config}>
      <p>{refusal?.message ?? UNAVAILABLE}</p>
      <p>
        <a href={CONSOLE}>Back to the console</a>
      </p>
    </PublicPage>
  );
  return c.html(htmlOf(page), refusal?.status ?? 503);
}
