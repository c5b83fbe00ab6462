// The Knowledge page: all that shoppers are answered from, and the merchant's say over it.

import { Hono } from "hono";
import { z } from "zod";
import { errorMessage, InputError } from "../../errors.ts";
import {
  acceptFile,
  assignSheet,
  type Decision,
  markPassage,
  markProduct,
  removeSource,
} from "../../sources/decisions.ts";
import { listSources, type SourceListing } from "../../sources/source-list.ts";
import { catchUpWhileServing, syncInSubprocess } from "../../sources/subprocess.ts";
import { CONSOLE_ADVICE, startImport } from "../setup/imports.ts";
import { Link } from "../ui/components.tsx";
import type { ConsoleContext, ConsoleEnv, Handler } from "../ui/context.ts";
import { FormError } from "../ui/forms.tsx";
import { redirectWithFlash, showNotFound, showPage } from "../ui/layout.tsx";
import { handleForm, parseForm, readParam } from "../ui/requests.ts";
import { showPassages, showProducts } from "./records.tsx";
import { showSource, showSources } from "./sources.tsx";

const productForm = z.object({ action: z.enum(["hide", "show", "feature", "unfeature"]) });
const passageForm = z.object({ action: z.enum(["hide", "show"]) });
const NO_ACTION = "That form names no action. Nothing was changed.";
const NO_SUCH_SOURCE = "There is no such source. It may have been removed.";

type SourceHandler = (c: ConsoleContext, source: SourceListing, all: SourceListing[]) => Response | Promise<Response>;

export const knowledgeRoutes = new Hono<ConsoleEnv>()
  .get("/knowledge", showSources)
  .get("/knowledge/products", showProducts)
  .get("/knowledge/passages", showPassages)
  .get("/knowledge/sources/:reference", withSource(showSource))
  .post("/knowledge/products", handleForm(markRecord("products"), showRefusal))
  .post("/knowledge/passages", handleForm(markRecord("passages"), showRefusal))
  .post("/knowledge/sources/:reference/remove", handleForm(withSource(remove), showRefusal))
  .post("/knowledge/sources/:reference/assign", handleForm(withSource(assign), showRefusal))
  .post("/knowledge/sources/:reference/accept", handleForm(withSource(acceptAndSync), showRefusal));

function withSource(handle: SourceHandler): Handler {
  return (c) => {
    const all = listSources(c.var.services, CONSOLE_ADVICE);
    const source = all.find(({ reference }) => reference === readParam(c, "reference"));
    return source ? handle(c, source, all) : showNotFound(c, NO_SUCH_SOURCE);
  };
}

function showRefusal(c: ConsoleContext): Response {
  const page = (
    <>
      <FormError>{c.var.refusal?.problem}</FormError>
      <p>
        <Link to="/knowledge">Back to Knowledge</Link>
      </p>
    </>
  );
  return showPage(c, "Not changed", page);
}

function markRecord(list: "products" | "passages"): Handler {
  return (c) => {
    const { services, fields } = c.var;
    const { id = "", query = "" } = fields;
    const decision =
      list === "products"
        ? markProduct(services.store, id, parseForm(productForm, {}, fields, NO_ACTION).action)
        : markPassage(services.store, id, parseForm(passageForm, {}, fields, NO_ACTION).action);
    const filters = new URLSearchParams(query);
    filters.delete("done");
    return decide(c, decision, `/knowledge/${list}?${filters}`, "saved");
  };
}

function remove(c: ConsoleContext, source: SourceListing): Promise<Response> {
  return decide(c, removeSource(c.var.services, source), "/knowledge", "removed");
}

async function assign(c: ConsoleContext, sheet: SourceListing, all: SourceListing[]): Promise<Response> {
  const owner = all.find(({ reference }) => reference === c.var.fields.owner);
  if (c.var.fields.owner && !owner) return showNotFound(c, NO_SUCH_SOURCE);
  return decide(c, assignSheet(sheet, owner), `/knowledge/sources/${sheet.reference}`, "saved");
}

/** The decision is applied at once, unless an import holds the store database. The worker then does it. */
async function decide(
  c: ConsoleContext,
  decision: Decision,
  path: string,
  done: "saved" | "removed",
): Promise<Response> {
  const { services } = c.var;
  await saveDecision(c, decision);
  try {
    await services.track(catchUpWhileServing(services));
    return redirectWithFlash(c, path, done);
  } catch (error) {
    services.log.warn({ cause: errorMessage(error) }, "A change to the records was left for the worker");
    return redirectWithFlash(c, path, "delayed");
  }
}

function saveDecision(c: ConsoleContext, decision: Decision): Promise<void> {
  return c.var.services.state.durableTransaction(async (transaction) => {
    await c.var.session.audit(transaction, "knowledge", await decision(transaction));
  });
}

async function acceptAndSync(c: ConsoleContext, source: SourceListing): Promise<Response> {
  const { services, fields } = c.var;
  if (!source.held || source.held.fingerprint !== fields.fingerprint) {
    throw new InputError("changed", `${source.name} has changed since that page was shown. Nothing was accepted.`);
  }
  await saveDecision(c, acceptFile(source));
  return startImport(c, null, async (onProgress) => {
    await catchUpWhileServing(services);
    await syncInSubprocess(services, services.config().sources ?? [], { onProgress });
    const held = listSources(services, CONSOLE_ADVICE).find(({ id }) => id === source.id)?.held;
    if (held) return { state: "failed", message: `${held.reason} It is accepted, but has not gone in yet.` };
    return { state: "done", paragraphs: [[`${source.name} is accepted, and shoppers are answered from it.`]] };
  });
}
