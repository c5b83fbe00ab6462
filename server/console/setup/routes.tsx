import { Hono } from "hono";
import { askRequest, MAX_MESSAGE_LENGTH } from "../../ask/request.ts";
import { collectTurn } from "../../ask/turn.ts";
import { findConversationIn, markAsTrial } from "../../conversations/conversations.ts";
import { InputError } from "../../errors.ts";
import { identifyVisitor } from "../../guards/visitor.ts";
import { CONSOLE, type ConsoleContext, type ConsoleEnv } from "../ui/context.ts";
import { type Edit, handleEditForm } from "../ui/edit.tsx";
import { readFields, readParam } from "../ui/forms.tsx";
import { redirectWithFlash, showNotFound, showPage } from "../ui/layout.tsx";
import { claudeRoutes } from "./claude.tsx";
import { connectorRoutes } from "./connectors.tsx";
import { showGoingLive } from "./going-live.tsx";
import { readImportStatus } from "./imports.ts";
import { mailRoutes } from "./mail.tsx";
import { showSetup } from "./page.tsx";
import { IMPORT_TITLES, ImportPage } from "./record-forms.tsx";
import { parseChanges, saveChanges, saveWithAudit, settingFields, typedUrl } from "./settings.ts";
import { startSiteSync, stopSiteSync } from "./site.ts";
import { slackRoutes } from "./slack.tsx";
import { STORE_FIELDS } from "./store-forms.tsx";
import { discardUpload, publishUpload, readUploads, startUpload } from "./uploads.ts";

const NO_SUCH_IMPORT = "There is no such import. Reports and previews are kept for a day.";

export const setupRoutes = new Hono<ConsoleEnv>()
  .get("/setup", (c) => showSetup(c))
  .get("/setup/going-live", showGoingLive)
  .route("/setup/claude", claudeRoutes)
  .route("/setup/mail", mailRoutes)
  .route("/setup/slack", slackRoutes)
  .route("/setup/connectors", connectorRoutes)
  .get("/setup/imports/:id", showImport)
  .post("/setup/imports/:id/publish", publish)
  .post("/setup/imports/:id/discard", discard)
  .post("/setup/address", readAddress)
  .post("/setup/upload", upload)
  .post("/setup/stop-syncing", async (c) => {
    await stopSiteSync(c.var.services.state, c.var.session.audit);
    return redirectWithFlash(c, "/setup#records", "saved");
  })
  .post("/setup/details", (c) => editStep(c, "details"))
  .post("/setup/look", (c) => editStep(c, "look"))
  .post("/setup/try", tryQuestion)
  .post("/setup/server", saveServerAddress);

async function showImport(c: ConsoleContext): Promise<Response> {
  const { services } = c.var;
  const id = readParam(c, "id");
  const progress = await readImportStatus(services, id);
  if (!progress) return showNotFound(c, NO_SUCH_IMPORT);
  return showPage(c, IMPORT_TITLES[progress.state], <ImportPage id={id} progress={progress} />);
}

async function publish(c: ConsoleContext): Promise<Response> {
  const { services, session } = c.var;
  const previewId = readParam(c, "id");
  const progress = await readImportStatus(services, previewId);
  // A second press finds it published or discarded, and is shown which.
  const id =
    progress?.state === "preview" ? await publishUpload(services, session.audit, previewId, progress) : previewId;
  return progress && id ? c.redirect(`${CONSOLE}/setup/imports/${id}`, 303) : showNotFound(c, NO_SUCH_IMPORT);
}

async function discard(c: ConsoleContext): Promise<Response> {
  const { services } = c.var;
  const id = readParam(c, "id");
  const progress = await readImportStatus(services, id);
  if (progress?.state !== "preview") return showImport(c);
  await discardUpload(services, id, progress);
  return redirectWithFlash(c, "/knowledge", "discarded");
}

async function readAddress(c: ConsoleContext): Promise<Response> {
  const fields = await readFields(c);
  try {
    const id = await startSiteSync(c.var.services, c.var.session.audit, fields.address ?? "");
    return c.redirect(`${CONSOLE}/setup/imports/${id}`, 303);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return showSetup(c, { step: "records", problem: error.message, fields });
  }
}

async function upload(c: ConsoleContext): Promise<Response> {
  const uploads = await readUploads(c);
  if (uploads.files.length === 0) return showSetup(c, { step: "records", problem: "Choose at least one file." });
  const id = await startUpload(c.var.services, c.var.session.audit, uploads);
  return c.redirect(`${CONSOLE}/setup/imports/${id}`, 303);
}

function editStep(c: ConsoleContext, step: keyof typeof STORE_FIELDS): Promise<Response> {
  const { config, state } = c.var.services;
  async function save(_: ConsoleContext, { changed }: Edit): Promise<Response> {
    const changes = parseChanges(changed);
    await state.durableTransaction((transaction) => saveChanges(config(), transaction, c.var.session.audit, changes));
    return redirectWithFlash(c, `/setup#${step}`, "saved");
  }
  return handleEditForm(
    c,
    settingFields(config(), STORE_FIELDS[step]),
    (_, form) => showSetup(c, { step, form }),
    save,
  );
}

async function tryQuestion(c: ConsoleContext): Promise<Response> {
  const { turnDeps, state, track } = c.var.services;
  const { message = "" } = await readFields(c);
  const { data: request } = askRequest.safeParse({ message });
  if (!request) {
    const problem = `Type a question of at most ${MAX_MESSAGE_LENGTH} characters.`;
    return showSetup(c, { step: "try", problem, fields: { message } });
  }
  const parts = await track(collectTurn(turnDeps, request, identifyVisitor(c, turnDeps)));
  const conversation = await findConversationIn(state.db, parts);
  if (conversation) await markAsTrial(state.db, conversation.id);
  return c.redirect(`${CONSOLE}/setup?tried=${conversation?.id ?? ""}#try`, 303);
}

async function saveServerAddress(c: ConsoleContext): Promise<Response> {
  const fields = await readFields(c);
  const { data: url } = typedUrl.safeParse(fields.server);
  if (!url) return showSetup(c, { step: "tag", problem: "Give an address such as https://ask.example.com.", fields });
  const { origin } = new URL(url);
  await saveWithAudit(c, "reachedAt", origin, `Set the server's address for links to ${origin}.`);
  return redirectWithFlash(c, "/setup#tag", "saved");
}
