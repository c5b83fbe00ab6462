// The Knowledge page: all that shoppers are answered from, and the merchant's say over it.

import { Hono } from "hono";
import { z } from "zod";
import { errorMessage, InputError } from "../../errors.ts";
import type { Services } from "../../setup/services.ts";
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
import { CONSOLE, type ConsoleContext, type ConsoleEnv } from "../ui/context.ts";
import { FormError, readFields, readParam } from "../ui/forms.tsx";
import { redirectWithFlash, showNotFound, showPage } from "../ui/layout.tsx";
import { showPassages, showProducts } from "./records.tsx";
import { showSource, showSources } from "./sources.tsx";

const productAction = z.enum(["hide", "show", "feature", "unfeature"]);
const passageAction = z.enum(["hide", "show"]);
const NO_SUCH_SOURCE = "There is no such source. It may have been removed.";

export const knowledgeRoutes = new Hono<ConsoleEnv>()
  .get("/knowledge", showSources)
  .get("/knowledge/products", showProducts)
  .get("/knowledge/passages", showPassages)
  .get("/knowledge/sources/:reference", (c) => withSource(c, (source, all) => showSource(c, source, all)))
  .post("/knowledge/products", (c) => markRecord(c, "products"))
  .post("/knowledge/passages", (c) => markRecord(c, "passages"))
  .post("/knowledge/sources/:reference/remove", (c) =>
    withSource(c, (source) => decide(c, "/knowledge", "removed", () => removeSource(c.var.services, source))),
  )
  .post("/knowledge/sources/:reference/assign", (c) =>
    withSource(c, async (sheet, all) => {
      const { owner: given } = await readFields(c);
      const owner = all.find(({ reference }) => reference === given);
      if (given && !owner) return showNotFound(c, NO_SUCH_SOURCE);
      return decide(c, `/knowledge/sources/${sheet.reference}`, "saved", () => assignSheet(sheet, owner));
    }),
  )
  .post("/knowledge/sources/:reference/accept", (c) => withSource(c, (source) => acceptAndSync(c, source)));

async function withSource(
  c: ConsoleContext,
  respond: (source: SourceListing, all: SourceListing[]) => Response | Promise<Response>,
): Promise<Response> {
  const all = listSources(c.var.services, CONSOLE_ADVICE);
  const source = all.find(({ reference }) => reference === readParam(c, "reference"));
  return source ? respond(source, all) : showNotFound(c, NO_SUCH_SOURCE);
}

/** The form carries the list's own query, so that the merchant comes back to the same rows. */
async function markRecord(c: ConsoleContext, list: "products" | "passages"): Promise<Response> {
  const { store } = c.var.services;
  const { id = "", action, query = "" } = await readFields(c);
  const path = `/knowledge/${list}?${new URLSearchParams(query)}`;
  return decide(c, path, "saved", () =>
    list === "products"
      ? markProduct(store, id, parseAction(productAction, action))
      : markPassage(store, id, parseAction(passageAction, action)),
  );
}

function parseAction<Action>(schema: z.ZodType<Action>, given: string | undefined): Action {
  const { data } = schema.safeParse(given);
  if (data === undefined) throw new InputError("bad_action", "That form names no action. Nothing was changed.");
  return data;
}

async function decide(
  c: ConsoleContext,
  path: string,
  done: "saved" | "removed",
  makeDecision: () => Decision,
): Promise<Response> {
  try {
    await saveDecision(c, makeDecision());
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return showRefusal(c, error.message);
  }
  return redirectWithFlash(c, path, (await applyDecisions(c.var.services)) ? done : "delayed");
}

function saveDecision(c: ConsoleContext, decision: Decision): Promise<void> {
  return c.var.services.state.durableTransaction(async (transaction) => {
    await c.var.session.audit(transaction, "knowledge", await decision(transaction));
  });
}

/** False when that could not be done now, as while an import holds the store database. The worker then does it. */
async function applyDecisions(services: Services): Promise<boolean> {
  try {
    await services.track(catchUpWhileServing(services));
    return true;
  } catch (error) {
    services.log.warn({ cause: errorMessage(error) }, "A change to the records was left for the worker");
    return false;
  }
}

function showRefusal(c: ConsoleContext, problem: string): Response {
  const page = (
    <>
      <FormError>{problem}</FormError>
      <p>
        <a href={`${CONSOLE}/knowledge`}>Back to Knowledge</a>
      </p>
    </>
  );
  return showPage(c, "Not changed", page, 400);
}

async function acceptAndSync(c: ConsoleContext, source: SourceListing): Promise<Response> {
  const { services, session } = c.var;
  const { fingerprint } = await readFields(c);
  if (!source.held || source.held.fingerprint !== fingerprint) {
    return showRefusal(c, `${source.name} has changed since that page was shown. Nothing was accepted.`);
  }
  await saveDecision(c, acceptFile(source));
  const id = await startImport(services, session.audit, null, async (onProgress) => {
    await catchUpWhileServing(services);
    await syncInSubprocess(services, services.config().sources ?? [], { onProgress });
    const after = listSources(services, CONSOLE_ADVICE).find(({ id }) => id === source.id);
    if (after?.held)
      return { state: "failed", message: `${after.held.reason} It is accepted, but has not gone in yet.` };
    return { state: "done", paragraphs: [[`${source.name} is accepted, and shoppers are answered from it.`]] };
  });
  return c.redirect(`${CONSOLE}/setup/imports/${id}`, 303);
}
