// The Connectors pages. A connector is saved only once each of its parts has been read with the credentials given.

import { Hono } from "hono";
import type { ReactElement } from "react";
import {
  CREDENTIAL_LABELS,
  CREDENTIAL_NAMES,
  connectorDestination,
  findVariables,
  isConnector,
  nameConnector,
  sealCredentials,
} from "../../config/connectors.ts";
import { isReadable } from "../../config/sealing.ts";
import type { ConnectorEntry } from "../../config/source-schema.ts";
import { lockSetting, saveSetting } from "../../db/settings.ts";
import type { StateDb } from "../../db/state.ts";
import { InputError } from "../../errors.ts";
import type { Services } from "../../setup/services.ts";
import { joinFaults } from "../../sources/status.ts";
import { syncInSubprocess } from "../../sources/subprocess.ts";
import { checkSource } from "../../sources/sync/check.ts";
import type { Audit } from "../auth/audit.ts";
import { Status } from "../ui/components.tsx";
import { CONSOLE, type ConsoleContext, type ConsoleEnv } from "../ui/context.ts";
import {
  type Edit,
  EditForm,
  type FormState,
  formValues,
  handleEditForm,
  refuseIfStale,
  SecretField,
} from "../ui/edit.tsx";
import { Checkbox, Field, type Fields, Form, readFields, readParam } from "../ui/forms.tsx";
import { redirectWithFlash, showNotFound } from "../ui/layout.tsx";
import { CONNECTORS, type ConnectorField, type ConnectorType, toEntry, toFields } from "./connector-fields.ts";
import { showSetupPage } from "./frame.tsx";
import { CONSOLE_ADVICE, startImport } from "./imports.ts";
import { adoptCurrency, describeSync } from "./site.ts";

const CHECK_TIMEOUT_MS = 25_000;
const PATH = "/setup/connectors";
const TYPES = Object.keys(CONNECTORS) as ConnectorType[];
const VARIABLES_WIN = "Its credentials are set in the server's environment, and that wins.";

/** The connector that a form is about. `saved` has an `env` when it is the file's, and is missing when it is new. */
interface Subject {
  type: ConnectorType;
  saved?: ConnectorEntry;
}

export const connectorRoutes = new Hono<ConsoleEnv>()
  .get("/", (c) => showSetupPage(c, "Connectors", <ConnectorList services={c.var.services} />))
  .post("/remove", removeConnector)
  .on(["GET", "POST"], "/:type", editConnector);

function listConnectors({ config }: Services): ConnectorEntry[] {
  return (config().sources ?? []).filter(isConnector);
}

function connectorPath({ type, saved }: Subject): string {
  return `${PATH}/${type}${saved ? `?${new URLSearchParams({ of: nameConnector(saved) })}` : ""}`;
}

function editConnector(c: ConsoleContext): Response | Promise<Response> {
  const type = TYPES.find((one) => one === readParam(c, "type"));
  const name = readParam(c, "of");
  const saved = listConnectors(c.var.services).find((entry) => entry.type === type && nameConnector(entry) === name);
  if (!type || (name && !saved)) return showNotFound(c, "There is no such connector. It may have been removed.");
  return handleEditForm(
    c,
    toFields(type, saved),
    (_, form) => showConnector(c, { type, saved }, form),
    (_, edit) => saveConnector(c, { type, saved }, edit),
  );
}

async function saveConnector(c: ConsoleContext, { type, saved }: Subject, edit: Edit): Promise<Response> {
  const { services, session } = c.var;
  const unsealed = saved?.env ? saved : toEntry(type, edit.merged);
  const name = nameConnector(unsealed);
  const isNewName = !saved || nameConnector(saved) !== name;
  if (isNewName && listConnectors(services).some((other) => nameConnector(other) === name)) {
    throw new InputError("connected", `${name} is already connected. Change it from the list of connectors.`);
  }
  const entry = { ...unsealed, sealed: chooseCredentials(services, unsealed, saved, edit, await readFields(c)) };
  await tryConnector(services, entry);
  await services.state.durableTransaction(async (transaction) => {
    // With its credentials in the environment, the console has nothing of it to keep.
    if (!entry.sealed) return;
    await replaceConnector(transaction, nameConnector(saved ?? entry), { ...entry, env: "" });
    await session.audit(transaction, "setting", `Connected ${name}.`);
  });
  return c.redirect(`${CONSOLE}/setup/imports/${await startSync(services, session.audit, entry)}`, 303);
}

/** Those that were typed, or else the saved ones if they would go where they went before. */
function chooseCredentials(
  services: Services,
  entry: ConnectorEntry,
  saved: ConnectorEntry | undefined,
  edit: Edit,
  typed: Fields,
): string | undefined {
  const names = CREDENTIAL_NAMES[entry.type].filter((name) => typed[name]);
  if (findVariables(entry, services.environment)) {
    if (names.length > 0) throw new InputError("fixed", VARIABLES_WIN);
    return undefined;
  }
  if (names.length > 0) {
    refuseIfStale(
      edit,
      CONNECTORS[entry.type].fields.filter(({ kind }) => kind === "address").map(({ name }) => name),
    );
    return sealCredentials(services.hash, entry, Object.fromEntries(names.map((name) => [name, typed[name]])));
  }
  if (!saved?.sealed) throw new InputError("no_credential", "Enter its credentials.");
  if (connectorDestination(saved) === connectorDestination(entry)) return saved.sealed;
  throw new InputError("no_credential", "Enter its credentials again. Saved ones are never sent to a new address.");
}

async function tryConnector(services: Services, entry: ConnectorEntry): Promise<void> {
  const checks = await checkSource(entry, services, CHECK_TIMEOUT_MS);
  if (checks.length === 0) throw new InputError("no_parts", "Tick at least one thing to read.");
  const faults = joinFaults(checks.flatMap(({ name, ok, text }) => (ok ? [] : { name, error: text })));
  if (faults.length > 0)
    throw new InputError("connector_failed", faults.map(({ name, error }) => `${name}: ${error}`).join(" "));
}

function startSync(services: Services, audit: Audit, entry: ConnectorEntry): Promise<string> {
  return startImport(services, audit, null, async (onProgress) => {
    const results = await syncInSubprocess(services, [entry], { advice: CONSOLE_ADVICE, onProgress });
    await services.reloadSettings();
    await adoptCurrency(services, audit);
    const lines = results.map(describeSync);
    if (results.some(({ outcome }) => outcome === "failed")) {
      return {
        state: "failed",
        message: `${lines.join(" ")} The connector is saved, and is tried again every ten minutes.`,
      };
    }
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
  const { of: name = "" } = await readFields(c);
  await c.var.services.state.durableTransaction(async (transaction) => {
    if (await replaceConnector(transaction, name))
      await c.var.session.audit(transaction, "setting", `Removed the credentials of ${name}.`);
  });
  return redirectWithFlash(c, PATH, "disconnected");
}

function ConnectorList({ services }: { services: Services }): ReactElement {
  return (
    <>
      <p>
        A connector keeps products and orders up to date, so that shoppers can ask where an order is. It only reads.
      </p>
      {listConnectors(services).map((saved) => (
        <p key={nameConnector(saved)} className="entry">
          <a href={CONSOLE + connectorPath({ type: saved.type, saved })}>{nameConnector(saved)}</a>
          {" · "}
          {hasCredentials(services, saved) ? "Connected" : <Status tone="bad">Needs its credentials</Status>}
          {saved.env && <small>Listed in floorwalker.yaml</small>}
        </p>
      ))}
      <h2>Add one</h2>
      <nav className="pager choices" aria-label="Add a connector">
        {TYPES.map((type) => (
          <a key={type} href={CONSOLE + connectorPath({ type })}>
            Connect {CONNECTORS[type].title}
          </a>
        ))}
      </nav>
    </>
  );
}

function hasCredentials({ environment, hash }: Services, entry: ConnectorEntry): boolean {
  return Boolean(findVariables(entry, environment)) || isReadable(hash, entry.sealed);
}

function showConnector(c: ConsoleContext, subject: Subject, form: FormState): Response {
  const { type, saved } = subject;
  const { title, help, fields } = CONNECTORS[type];
  const inputs = fields.map((field) => (
    <ConnectorInput key={field.name} {...field} value={formValues(form)[field.name]} disabled={Boolean(saved?.env)} />
  ));
  const page = (
    <>
      <p>{help}</p>
      {saved?.env && <p className="note">floorwalker.yaml lists this connector, and the file wins.</p>}
      <EditForm action={connectorPath(subject)} form={form} submit="Try, save and read" busy="Trying it…">
        {inputs[0]}
        <CredentialFields services={c.var.services} {...subject} />
        {inputs.slice(1)}
      </EditForm>
      {saved?.sealed !== undefined && (
        <Form
          action={`${PATH}/remove`}
          fields={{ of: nameConnector(saved) }}
          className="entry"
          look="plain"
          submit={saved.env ? "Remove the saved credentials" : "Remove this connector"}
        />
      )}
    </>
  );
  return showSetupPage(c, saved ? nameConnector(saved) : `Connect ${title}`, page, form.problem);
}

function CredentialFields({ services, type, saved }: Subject & { services: Services }): ReactElement {
  if (saved && findVariables(saved, services.environment)) return <p className="note">{VARIABLES_WIN}</p>;
  return (
    <>
      {saved && hasCredentials(services, saved) && (
        <p className="note">
          Its credentials are saved, and never shown again. Leave them empty to keep them, or enter them all again.
        </p>
      )}
      {CREDENTIAL_NAMES[type].map((name) => {
        const hint =
          name === "ACCESS_TOKEN"
            ? "Only for an older app made in the store's admin, in place of those two."
            : undefined;
        return <SecretField key={name} name={name} label={CREDENTIAL_LABELS[name]} hint={hint} isSaved={false} />;
      })}
    </>
  );
}

function ConnectorInput(props: ConnectorField & { value?: string; disabled: boolean }): ReactElement {
  const { name, label, hint, kind, value, disabled } = props;
  if (kind !== "tick") {
    const inputMode = kind === "address" ? "url" : undefined;
    return (
      <Field
        {...{ name, label, hint, disabled, inputMode }}
        defaultValue={value}
        autoCapitalize="none"
        autoComplete="off"
      />
    );
  }
  return (
    <>
      {/* A box that is not ticked sends nothing, which would read as unchanged. */}
      <input type="hidden" name={name} value="" />
      <Checkbox {...{ name, label, disabled }} value="yes" defaultChecked={value !== undefined} />
    </>
  );
}
