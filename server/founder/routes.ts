// /agents and /console. Each console route but sign-in and the assets is behind every guard below.

import { Hono } from "hono";
import { except } from "hono/combine";
import type { Installation } from "../installation.ts";
import {
  clearSessionCookie,
  formSizeGuard,
  formTokenGuard,
  pageHeaders,
  sameOriginGuard,
  sessionGuard,
} from "./access/guards.ts";
import { signInRoutes } from "./access/routes.tsx";
import { endAllSessions, endSession } from "./access/sessions.ts";
import { answerRoutes, newAnswerRoute } from "./answers/routes.tsx";
import { auditRoutes } from "./audit/routes.tsx";
import { caseActions, casePages } from "./cases/routes.ts";
import { conversationRoutes } from "./conversations/routes.tsx";
import { cacheSampleHistory } from "./sample/history.ts";
import { setupRoutes } from "./setup/routes.tsx";
import { MAX_UPLOAD_MB } from "./setup/uploads.ts";
import { spendRoutes } from "./spend/routes.tsx";
import { todayRoutes } from "./today.tsx";
import { assetRoutes } from "./ui/assets.ts";
import { showError } from "./ui/failure.tsx";
import { readFields } from "./ui/input.ts";
import { showNotFound } from "./ui/show.tsx";
import { CONSOLE, type ConsoleContext, type ConsoleEnv, SAMPLE } from "./ui/viewer.ts";
import { renderAgentsPage } from "./verbs/agents-page.tsx";
import { verbRoutes } from "./verbs/routes.tsx";

const MAX_FORM_BYTES = 128 * 1024;
const UPLOAD = `${CONSOLE}/setup/upload`;
const UPLOAD_TOO_LARGE = `Those files are over ${MAX_UPLOAD_MB} MB in all, and none was imported. Zip them, or upload a few at a time.`;

/** The pages that only read. They are mounted twice: over the store's history, and over the demo's sample. */
const historyRoutes = new Hono<ConsoleEnv>()
  .route("/", todayRoutes)
  .route("/", casePages)
  .route("/", conversationRoutes)
  .route("/", spendRoutes)
  .route("/", newAnswerRoute);

export function consoleRoutes(installation: Installation): Hono<ConsoleEnv> {
  const { shop } = installation;
  const sampleHistory = cacheSampleHistory(shop);
  return new Hono<ConsoleEnv>()
    .onError((error, c) => showError(c, installation, error))
    .get("/agents", pageHeaders, (c) => c.html(renderAgentsPage(shop)))
    .route("/", assetRoutes())
    .use(`${CONSOLE}/*`, pageHeaders, sameOriginGuard(shop))
    .use(`${CONSOLE}/*`, except(UPLOAD, formSizeGuard(MAX_FORM_BYTES, "That form is too large. Nothing was changed.")))
    .route(`${CONSOLE}/sign-in`, signInRoutes(installation))
    .use(`${CONSOLE}/*`, sessionGuard(installation))
    .use(UPLOAD, formSizeGuard(MAX_UPLOAD_MB * 1024 * 1024, UPLOAD_TOO_LARGE))
    .use(`${CONSOLE}/*`, formTokenGuard(shop))
    .use(`${SAMPLE}/*`, async (c, next) => {
      const sample = await sampleHistory();
      if (!sample) return c.redirect(CONSOLE, 303);
      c.set("installation", sample);
      c.set("base", SAMPLE);
      await next();
    })
    .route(SAMPLE, historyRoutes)
    .route(CONSOLE, historyRoutes)
    .route(CONSOLE, caseActions)
    .route(CONSOLE, answerRoutes)
    .route(CONSOLE, verbRoutes)
    .route(CONSOLE, setupRoutes)
    .route(CONSOLE, auditRoutes)
    .post(`${CONSOLE}/sign-out`, signOut)
    .get(`${CONSOLE}/`, (c) => c.redirect(CONSOLE, 303))
    .all(`${CONSOLE}/*`, (c) => showNotFound(c));
}

async function signOut(c: ConsoleContext): Promise<Response> {
  const end = (await readFields(c)).everywhere ? endAllSessions : endSession;
  await end(c.var.installation.shop, c.var.session.id);
  clearSessionCookie(c);
  return c.redirect(`${CONSOLE}/sign-in`, 303);
}
