// Saving and removing a connector. It is saved only once each of its parts has been read with the credentials given.

import { Hono } from "hono";
import {
  CREDENTIAL_NAMES,
  connectorDestination,
  findVariables,
  isConnector,
  nameConnector,
  sealCredentials,
} from "../../config/connectors.ts";
import type { ConnectorEntry } from "../../config/source-schema.ts";
import { lockSetting, saveSetting } from "../../db/settings.ts";
import type { StateDb } from "../../db/state.ts";
import { InputError } from "../../errors.ts";
import type { Services } from "../../setup/services.ts";
import { joinFaults } from "../../sources/status.ts";
import { syncInSubprocess } from "../../sources/subprocess.ts";
import { checkSource } from "../../sources/sync/check.ts";
import type { ConsoleContext, ConsoleEnv } from "../ui/context.ts";
import { redirectWithFlash, showNotFound } from "../ui/layout.tsx";
import { type Edit, handleEdit, readEdit, readParam, refuseIfStale } from "../ui/requests.ts";
import { CONNECTOR_TYPES, CONNECTORS, toEntry, toFields } from "./connector-fields.ts";
import { type Connector, listConnectors, showConnector, showConnectors, VARIABLES_WIN } from "./connector-pages.tsx";
import { CONSOLE_ADVICE, startImport } from "./imports.ts";
import { changeSettings } from "./settings.ts";
import { adoptCurrency, describeSync } from "./site.ts";

const CHECK_TIMEOUT_MS = 25_000;
const TRIED_AGAIN = "The connector is saved, and is tried again every ten minutes.";

export const connectorRoutes = new Hono<ConsoleEnv>()
  .get("/", showConnectors)
  .post("/remove", removeConnector)
  .on(["GET", "POST"], "/:type", (c) => {
    const type = CONNECTOR_TYPES.find((one) => one === readParam(c, "type"));
    const name = readParam(c, "of");
    const saved = listConnectors(c.var.services).find((entry) => entry.type === type && nameConnector(entry) === name);
    if (!type || (name && !saved)) return showNotFound(c, "There is no such connector. It may have been removed.");
    const show = (): Response => showConnector(c, { type, saved });
    return c.req.method === "POST" ? handleEdit(() => saveConnector(c, { type, saved }), show)(c) : show();
  });

async function saveConnector(c: ConsoleContext, { type, saved }: Connector): Promise<Response> {
  const { services } = c.var;
  const edit = readEdit(c, toFields(type, saved));
  const unsealed = saved?.env ? saved : toEntry(type, edit.merged);
  const name = nameConnector(unsealed);
  const isNewName = !saved || nameConnector(saved) !== name;
  if (isNewName && listConnectors(services).some((other) => nameConnector(other) === name)) {
    throw new InputError("connected", `${name} is already connected. Change it from the list of connectors.`);
  }
  const entry = { ...unsealed, sealed: chooseCredentials(c, edit, unsealed, saved) };
  await tryConnector(services, entry);
  await changeSettings(c, async (transaction) => {
    // With its credentials in the environment, the console has nothing of it to keep.
    if (!entry.sealed) return false;
    await replaceConnector(transaction, nameConnector(saved ?? entry), { ...entry, env: "" });
    return `Connected ${name}.`;
  });
  return startSync(c, entry);
}

/** Those that were typed, or else the saved ones if they would go where they went before. */
function chooseCredentials(
  c: ConsoleContext,
  edit: Edit,
  entry: ConnectorEntry,
  saved?: ConnectorEntry,
): string | undefined {
  const { services, fields } = c.var;
  const typed = CREDENTIAL_NAMES[entry.type].flatMap((name) => (fields[name] ? [[name, fields[name]]] : []));
  if (findVariables(entry, services.environment)) {
    if (typed.length > 0) throw new InputError("fixed", VARIABLES_WIN);
    return undefined;
  }
  if (typed.length > 0) {
    const addressFields = CONNECTORS[entry.type].fields.flatMap(({ name, kind }) => (kind === "address" ? name : []));
    refuseIfStale(edit, addressFields);
    return sealCredentials(services.hash, entry, Object.fromEntries(typed));
  }
  if (!saved?.sealed) throw new InputError("no_credential", "Enter its credentials.");
  if (connectorDestination(saved) === connectorDestination(entry)) return saved.sealed;
  throw new InputError("no_credential", "Enter its credentials again. Saved ones are never sent to a new address.");
}

async function tryConnector(services: Services, entry: ConnectorEntry): Promise<void> {
  const checks = await checkSource(entry, services, CHECK_TIMEOUT_MS);
  if (checks.length === 0) throw new InputError("no_parts", "Tick at least one thing to read.");
  const faults = joinFaults(checks.flatMap(({ name, ok, text }) => (ok ? [] : { name, error: text })));
  const problem = faults.map(({ name, error }) => `${name}: ${error}`).join(" ");
  if (problem) throw new InputError("connector_failed", problem);
}

function startSync(c: ConsoleContext, entry: ConnectorEntry): Promise<Response> {
  return startImport(c, null, async (onProgress) => {
    const results = await syncInSubprocess(c.var.services, [entry], { advice: CONSOLE_ADVICE, onProgress });
    await adoptCurrency(c);
    const lines = results.map(describeSync);
    const hasFailed = results.some(({ outcome }) => outcome === "failed");
    if (hasFailed) return { state: "failed", message: [...lines, TRIED_AGAIN].join(" ") };
    const warnings = results.flatMap((result) => result.warnings);
    return { state: "done", paragraphs: [lines, ["From now on it is read every ten minutes."], warnings] };
  });
}

/** Returns whether the console had one of that name. */
async function replaceConnector(transaction: StateDb, name: string, ...next: ConnectorEntry[]): Promise<boolean> {
  const before = (await lockSetting(transaction, "sources")) ?? [];
  const others = before.filter((entry) => !isConnector(entry) || nameConnector(entry) !== name);
  await saveSetting(transaction, "sources", [...others, ...next]);
  return others.length < before.length;
}

async function removeConnector(c: ConsoleContext): Promise<Response> {
  const { of: name = "" } = c.var.fields;
  const detail = `Removed the credentials of ${name}.`;
  await changeSettings(c, async (transaction) => (await replaceConnector(transaction, name)) && detail);
  return redirectWithFlash(c, "/setup/connectors", "disconnected");
}
