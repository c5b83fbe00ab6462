// /agents and /console. Each console route but sign-in and the assets is behind every guard below.

import { Hono } from "hono";
import { except } from "hono/combine";
import { HTTPException } from "hono/http-exception";
import { errorMessage } from "../errors.ts";
import type { Services } from "../setup/services.ts";
import { rememberDestination } from "./auth/destination.ts";
import { signInRoutes } from "./auth/sign-in.ts";
import { showSignIn } from "./auth/sign-in-page.tsx";
import { caseActions, casePages } from "./cases/routes.ts";
import { formSizeGuard, formTokenGuard, sameOriginGuard, sessionGuard } from "./guards.ts";
import { knowledgeRoutes } from "./knowledge/routes.tsx";
import { renderAgentsPage } from "./pages/agents.tsx";
import { answerRoutes, newAnswerRoute } from "./pages/answers.tsx";
import { auditRoutes } from "./pages/audit-log.tsx";
import { conversationRoutes } from "./pages/conversations.tsx";
import { earningsRoutes } from "./pages/earnings.tsx";
import { spendRoutes } from "./pages/spend.tsx";
import { todayRoutes } from "./pages/today.tsx";
import { verbRoutes } from "./pages/verbs.tsx";
import { cacheSampleHistory } from "./sample-history.ts";
import { passwordRoutes } from "./setup/password.tsx";
import { setupRoutes } from "./setup/routes.ts";
import { MAX_UPLOAD_MB } from "./setup/upload-form.tsx";
import { assetRoutes } from "./ui/assets.ts";
import { CONSOLE, type ConsoleContext, type ConsoleEnv, SAMPLE } from "./ui/context.ts";
import { pageHeaders, renderPublicPage, showNotFound } from "./ui/layout.tsx";
import { readFields } from "./ui/requests.ts";

const MAX_FORM_BYTES = 128 * 1024;
const UPLOAD = `${CONSOLE}/setup/upload`;
const UPLOAD_TOO_LARGE = `Those files are over ${MAX_UPLOAD_MB} MB in all, and none was imported. Zip them, or upload a few at a time.`;
const UNAVAILABLE =
  "The console could not finish that just now. Try again in a minute; the server's log has the cause.";
const SIGNED_OUT = "You are signed out, so nothing was changed.";

/** The pages that only read. They are mounted twice: over the store's history, and over the demo's sample. */
const historyRoutes = new Hono<ConsoleEnv>()
  .route("/", todayRoutes)
  .route("/", casePages)
  .route("/", conversationRoutes)
  .route("/", earningsRoutes)
  .route("/", spendRoutes)
  .route("/", newAnswerRoute);

export function consoleRoutes(services: Services): Hono<ConsoleEnv> {
  const sampleHistory = cacheSampleHistory(services);
  return (
    new Hono<ConsoleEnv>()
      .onError((error, c) => showError(c, services, error))
      .get("/agents", pageHeaders, (c) => c.html(renderAgentsPage(services.config(), services.isPaused())))
      .route("/", assetRoutes())
      .use(`${CONSOLE}/*`, (c, next) => {
        c.set("services", services);
        c.set("base", CONSOLE);
        return next();
      })
      .use(`${CONSOLE}/*`, pageHeaders, sameOriginGuard)
      .use(
        `${CONSOLE}/*`,
        except(UPLOAD, formSizeGuard(MAX_FORM_BYTES, "That form is too large. Nothing was changed.")),
      )
      .route(`${CONSOLE}/sign-in`, signInRoutes)
      .use(`${CONSOLE}/*`, sessionGuard)
      .use(UPLOAD, formSizeGuard(MAX_UPLOAD_MB * 1024 * 1024, UPLOAD_TOO_LARGE))
      .use(`${CONSOLE}/*`, formTokenGuard, readFields)
      .use(`${SAMPLE}/*`, async (c, next) => {
        const sample = await sampleHistory();
        if (!sample) return c.redirect(CONSOLE, 303);
        c.set("services", sample);
        c.set("base", SAMPLE);
        await next();
      })
      .route(SAMPLE, historyRoutes)
      // The sample's digest also links to pages of settings, of which there is no sample.
      .get(`${SAMPLE}/*`, (c) => c.redirect(CONSOLE + new URL(c.req.url).pathname.slice(SAMPLE.length), 303))
      .route(CONSOLE, historyRoutes)
      .route(CONSOLE, caseActions)
      .route(CONSOLE, answerRoutes)
      .route(CONSOLE, knowledgeRoutes)
      .route(CONSOLE, verbRoutes)
      .route(CONSOLE, setupRoutes)
      .route(CONSOLE, auditRoutes)
      .route(CONSOLE, passwordRoutes)
      .get(`${CONSOLE}/`, (c) => c.redirect(CONSOLE, 303))
      .all(`${CONSOLE}/*`, (c) => showNotFound(c))
  );
}

/** It needs no database, since that may be what failed. */
function showError(c: ConsoleContext, services: Services, error: Error): Response | Promise<Response> {
  const refusal = error instanceof HTTPException ? error : undefined;
  if (refusal?.status === 401) {
    const problem = c.req.method === "POST" ? SIGNED_OUT : undefined;
    return showSignIn(c, 401, { problem, next: rememberDestination(c) });
  }
  if (!refusal) services.log.error({ route: c.req.path, cause: errorMessage(error) }, "A console page failed");
  const page = (
    <>
      <p>{refusal?.message ?? UNAVAILABLE}</p>
      <p>
        <a href={CONSOLE}>Back to the console</a>
      </p>
    </>
  );
  return c.html(renderPublicPage(services.config(), "That did not work", page), refusal?.status ?? 503);
}
