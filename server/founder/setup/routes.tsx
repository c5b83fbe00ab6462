import { Hono } from "hono";
import { z } from "zod";
import { askRequest, MAX_MESSAGE_LENGTH } from "../../ask/request.ts";
import { visitorOf } from "../../http/visitor.ts";
import { InputError } from "../../input-error.ts";
import { address } from "../../shop/keys/values.ts";
import { saveSetting } from "../../shop/settings.ts";
import { askOnce } from "../conversations/ask-once.ts";
import { type Fields, faultOf, paramOf, readFields } from "../ui/input.ts";
import { redirectDone, show, showMissing } from "../ui/show.tsx";
import { CONSOLE, type ConsoleContext, type ConsoleEnv } from "../ui/viewer.ts";
import { IMPORT_TITLES, ImportPage } from "./import-page.tsx";
import { readProgress } from "./imports.ts";
import { showSetup } from "./page.tsx";
import { type Changes, LABELS, readDetails, readLook, saveChanges } from "./settings.ts";
import { startReading, stopReading } from "./site.ts";
import { readUploads, startUpload } from "./uploads.ts";

export const setupRoutes = new Hono<ConsoleEnv>()
  .get("/setup", (c) => showSetup(c))
  .get("/setup/imports/:id", showImport)
  .post("/setup/address", readAddress)
  .post("/setup/upload", upload)
  .post("/setup/stop-syncing", async (c) => {
    await stopReading(c.var.installation.shop, c.var.session.audit);
    return redirectDone(c, "/setup#records", "saved");
  })
  .post("/setup/details", (c) => save(c, "details", (fields) => readDetails(fields, c.var.installation.shop.config)))
  .post("/setup/look", (c) => save(c, "look", readLook))
  .post("/setup/try", tryQuestion)
  .post("/setup/server", saveServerAddress);

async function showImport(c: ConsoleContext): Promise<Response> {
  const { shop } = c.var.installation;
  const id = paramOf(c, "id");
  const progress = await readProgress(shop, id);
  if (!progress) return showMissing(c, "There is no such import. Reports are kept for a day.");
  const { isShared } = shop.state;
  return show(c, IMPORT_TITLES[progress.state], <ImportPage id={id} progress={progress} isShared={isShared} />);
}

async function readAddress(c: ConsoleContext): Promise<Response> {
  const fields = await readFields(c);
  try {
    const id = await startReading(c.var.installation, c.var.session.audit, fields.address ?? "");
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
  read: (fields: Fields) => Changes | z.ZodError,
): Promise<Response> {
  const { shop } = c.var.installation;
  const fields = await readFields(c);
  const changes = read(fields);
  if (changes instanceof z.ZodError) return showSetup(c, { step, problem: faultOf(changes, LABELS), fields });
  await shop.state.durably((transaction) => saveChanges(shop, transaction, c.var.session.audit, changes));
  return redirectDone(c, `/setup#${step}`, "saved");
}

async function tryQuestion(c: ConsoleContext): Promise<Response> {
  const { shop, meter } = c.var.installation;
  const { message = "" } = await readFields(c);
  if (!askRequest.safeParse({ message }).success) {
    return showSetup(c, { step: "try", problem: `Type a question of at most ${MAX_MESSAGE_LENGTH} characters.` });
  }
  const conversation = await shop.finishing(askOnce({ shop, meter }, { message }, visitorOf(c, shop)));
  return c.redirect(`${CONSOLE}/setup?tried=${conversation?.id ?? ""}#try`, 303);
}

async function saveServerAddress(c: ConsoleContext): Promise<Response> {
  const { data: url } = address.safeParse((await readFields(c)).server);
  if (!url) return showSetup(c, { step: "tag", problem: "Give an address such as https://ask.example.com." });
  const { origin } = new URL(url);
  await c.var.installation.shop.state.durably(async (transaction) => {
    await saveSetting(transaction, "reachedAt", origin);
    await c.var.session.audit(transaction, "setting", `Set the server's address for links to ${origin}.`);
  });
  return redirectDone(c, "/setup#tag", "saved");
}
