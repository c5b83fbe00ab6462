import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { errorMessage } from "../../input-error.ts";
import type { Installation } from "../../installation.ts";
import { showSignIn } from "../access/routes.tsx";
import { PublicPage, renderHtml } from "./document.tsx";
import { CONSOLE } from "./viewer.ts";

const UNAVAILABLE =
  "The console could not finish that just now. Try again in a minute; the server's log has the cause.";
const SIGNED_OUT = "You are signed out, so nothing was changed.";

/** It reads no database, since that may be what failed. */
export function showError(c: Context, installation: Installation, error: Error): Response {
  const { shop } = installation;
  const refusal = error instanceof HTTPException ? error : undefined;
  if (refusal?.status === 401) return showSignIn(c, installation, 401, c.req.method === "POST" ? SIGNED_OUT : "");
  if (!refusal) shop.log.error({ route: c.req.path, cause: errorMessage(error) }, "A console page failed");
  const page = (
    <PublicPage title="That did not work" config={shop.config}>
      <p>{refusal?.message ?? UNAVAILABLE}</p>
      <p>
        <a href={CONSOLE}>Back to the console</a>
      </p>
    </PublicPage>
  );
  return c.html(renderHtml(page), refusal?.status ?? 503);
}
