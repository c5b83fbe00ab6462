import { Hono } from "hono";
import { z } from "zod";
import { askRequest, MAX_MESSAGE_LENGTH } from "../../ask/request.ts";
import { identifyVisitor } from "../../http/visitor.ts";
import { InputError } from "../../input-error.ts";
import { httpUrl } from "../../shop/keys/values.ts";
import { saveSetting } from "../../shop/settings.ts";
import { askOnce } from "../conversations/ask-once.ts";
import { describeFormError, type Fields, readFields, readParam } from "../ui/input.ts";
import { redirectWithFlash, showNotFound, showPage } from "../ui/show.tsx";
import { CONSOLE, type ConsoleContext, type ConsoleEnv } from "../ui/viewer.ts";
import { IMPORT_TITLES, ImportPage } from "./import-page.tsx";
import { readImportStatus } from "./imports.ts";
import { showSetup } from "./page.tsx";
import { parseAppearance, parseDetails, SETTING_LABELS, type SettingChanges, saveChanges } from "./settings.ts";
import { startSiteSync, stopSiteSync } from "./site.ts";
import { readUploads, startUpload } from "./uploads.ts";

export const setupRoutes = new Hono<ConsoleEnv>()
  .get("/setup", (c) => showSetup(c))
  .get("/setup/imports/:id", showImport)
  .post("/setup/address", readAddress)
  .post("/setup/upload", upload)
  .post("/setup/stop-syncing", async (c) => {
    await stopSiteSync(c.var.installation.shop, c.var.session.audit);
    return redirectWithFlash(c, "/setup#records", "saved");
  })
  .post("/setup/details", (c) => save(c, "details", (fields) => parseDetails(fields, c.var.installation.shop.config)))
  .post("/setup/look", (c) => save(c, "look", parseAppearance))
  .post("/setup/try", tryQuestion)
  .post("/setup/server", saveServerAddress);

async function showImport(c: ConsoleContext): Promise<Response> {
  const { shop } = c.var.installation;
  const id = readParam(c, "id");
  const progress = await readImportStatus(shop, id);
  if (!progress) return showNotFound(c, "There is no such import. Reports are kept for a day.");
  const { isShared } = shop.state;
  return showPage(c, IMPORT_TITLES[progress.state], <ImportPage id={id} progress={progress} isShared={isShared} />);
}

async function readAddress(c: ConsoleContext): Promise<Response> {
  const fields = await readFields(c);
  try {
    const id = await startSiteSync(c.var.installation, c.var.session.audit, fields.address ?? "");
    return c.redirect(`${CONSOLE}/setup/imports/${id}`, 303);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return showSetup(c, { step: "records", problem: error.message, fields });
  }
}

async function upload(c: ConsoleContext): Promise<Response> {
  const uploads = await readUploads(c);
  if (uploads.files.length === 0) return showSetup(c, { step: "records", problem: "Choose at least one file." });
  const id = await startUpload(c.var.installation, c.var.session.audit, uploads);
  return c.redirect(`${CONSOLE}/setup/imports/${id}`, 303);
}

async function save(
  c: ConsoleContext,
  step: "details" | "look",
  read: (fields: Fields) => SettingChanges | z.ZodError,
): Promise<Response> {
  const { shop } = c.var.installation;
  const fields = await readFields(c);
  const changes = read(fields);
  if (changes instanceof z.ZodError)
    return showSetup(c, { step, problem: describeFormError(changes, SETTING_LABELS), fields });
  await shop.state.durableTransaction((transaction) => saveChanges(shop, transaction, c.var.session.audit, changes));
  return redirectWithFlash(c, `/setup#${step}`, "saved");
}

async function tryQuestion(c: ConsoleContext): Promise<Response> {
  const { shop, meter } = c.var.installation;
  const { message = "" } = await readFields(c);
  if (!askRequest.safeParse({ message }).success) {
    return showSetup(c, { step: "try", problem: `Type a question of at most ${MAX_MESSAGE_LENGTH} characters.` });
  }
  const conversation = await shop.finishing(askOnce({ shop, meter }, { message }, identifyVisitor(c, shop)));
  return c.redirect(`${CONSOLE}/setup?tried=${conversation?.id ?? ""}#try`, 303);
}

async function saveServerAddress(c: ConsoleContext): Promise<Response> {
  const { data: url } = httpUrl.safeParse((await readFields(c)).server);
  if (!url) return showSetup(c, { step: "tag", problem: "Give an address such as https://ask.example.com." });
  const { origin } = new URL(url);
  await c.var.installation.shop.state.durableTransaction(async (transaction) => {
    await saveSetting(transaction, "reachedAt", origin);
    await c.var.session.audit(transaction, "setting", `Set the server's address for links to ${origin}.`);
  });
  return redirectWithFlash(c, "/setup#tag", "saved");
}
