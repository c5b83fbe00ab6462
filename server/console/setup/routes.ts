// The routes beneath /console/setup, and what the short forms of its first page do.

import { Hono } from "hono";
import { askRequest, MAX_MESSAGE_LENGTH } from "../../ask/request.ts";
import { collectTurn } from "../../ask/turn.ts";
import { findConversationIn, markAsTrial } from "../../conversations/conversations.ts";
import { InputError } from "../../errors.ts";
import { identifyVisitor } from "../../guards/visitor.ts";
import { CONSOLE, type ConsoleContext, type ConsoleEnv, type Handler } from "../ui/context.ts";
import { redirectWithFlash } from "../ui/layout.tsx";
import { handleEdit, handleForm, parseForm, readEdit } from "../ui/requests.ts";
import { claudeRoutes } from "./claude.tsx";
import { connectorRoutes } from "./connectors.ts";
import { showGoingLive } from "./going-live.tsx";
import { showImport } from "./import-page.tsx";
import { mailRoutes } from "./mail.tsx";
import { showSetup } from "./page.tsx";
import { replaceSetting, SETTING_LABELS, saveChanges, settingFields, settingsForm, typedUrl } from "./settings.ts";
import { startSiteSync, stopSiteSync } from "./site.ts";
import { slackRoutes } from "./slack.tsx";
import { STORE_FIELDS } from "./store-forms.tsx";
import { discardUpload, publishUpload, startUpload } from "./uploads.ts";

export const setupRoutes = new Hono<ConsoleEnv>()
  .get("/setup", showSetup)
  .get("/setup/going-live", showGoingLive)
  .route("/setup/claude", claudeRoutes)
  .route("/setup/mail", mailRoutes)
  .route("/setup/slack", slackRoutes)
  .route("/setup/connectors", connectorRoutes)
  .get("/setup/imports/:id", showImport)
  .post("/setup/imports/:id/publish", publishUpload)
  .post("/setup/imports/:id/discard", discardUpload)
  .post("/setup/address", handleForm(startSiteSync, showSetup))
  .post("/setup/stop-syncing", stopSiteSync)
  .post("/setup/upload", handleForm(startUpload, showSetup))
  .post("/setup/details", handleEdit(saveStep("details"), showSetup))
  .post("/setup/look", handleEdit(saveStep("look"), showSetup))
  .post("/setup/try", handleForm(tryQuestion, showSetup))
  .post("/setup/server", handleForm(saveServerAddress, showSetup));

function saveStep(step: keyof typeof STORE_FIELDS): Handler {
  return async (c) => {
    const { config, state } = c.var.services;
    const { changed } = readEdit(c, settingFields(config(), STORE_FIELDS[step]));
    const changes = parseForm(settingsForm, SETTING_LABELS, changed);
    await state.durableTransaction((transaction) => saveChanges(c, transaction, changes));
    return redirectWithFlash(c, `/setup#${step}`, "saved");
  };
}

async function tryQuestion(c: ConsoleContext): Promise<Response> {
  const { turnDeps, state, track } = c.var.services;
  const { data: request } = askRequest.safeParse({ message: c.var.fields.message ?? "" });
  if (!request) throw new InputError("bad_field", `Type a question of at most ${MAX_MESSAGE_LENGTH} characters.`);
  const parts = await track(collectTurn(turnDeps, request, identifyVisitor(c, turnDeps)));
  const conversation = await findConversationIn(state.db, parts);
  if (conversation) await markAsTrial(state.db, conversation.id);
  return c.redirect(`${CONSOLE}/setup?tried=${conversation?.id ?? ""}#try`, 303);
}

async function saveServerAddress(c: ConsoleContext): Promise<Response> {
  const { data: url } = typedUrl.safeParse(c.var.fields.server);
  if (!url) throw new InputError("bad_field", "Give an address such as https://ask.example.com.");
  const { origin } = new URL(url);
  await replaceSetting(c, "reachedAt", origin, `Set the server's address for links to ${origin}.`);
  return redirectWithFlash(c, "/setup#tag", "saved");
}
