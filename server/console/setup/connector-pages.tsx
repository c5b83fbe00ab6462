// The list of connectors, and the form of one.

import { type ReactElement, use } from "react";
import {
  CREDENTIAL_LABELS,
  CREDENTIAL_NAMES,
  findVariables,
  isConnector,
  nameConnector,
} from "../../config/connectors.ts";
import { isReadable } from "../../config/sealing.ts";
import type { ConnectorEntry } from "../../config/source-schema.ts";
import type { Services } from "../../setup/services.ts";
import { Link, Status } from "../ui/components.tsx";
import { type ConsoleContext, useServices } from "../ui/context.ts";
import { Checkbox, EditForm, Field, FormState, SecretField } from "../ui/forms.tsx";
import { CONNECTOR_TYPES, CONNECTORS, type ConnectorField, type ConnectorType, toFields } from "./connector-fields.ts";
import { RemoveForm, showSetupPage } from "./frame.tsx";

export const VARIABLES_WIN = "Its credentials are set in the server's environment, and that wins.";
const CREDENTIAL_HINTS: Record<string, string> = {
  ACCESS_TOKEN: "Only for an older app made in the store's admin, in place of those two.",
};

/** The connector that a form is about. `saved` has an `env` when it is the file's, and is missing when it is new. */
export interface Connector {
  type: ConnectorType;
  saved?: ConnectorEntry;
}

export function listConnectors({ config }: Services): ConnectorEntry[] {
  return (config().sources ?? []).filter(isConnector);
}

function connectorPath({ type, saved }: Connector): string {
  return `/setup/connectors/${type}${saved ? `?${new URLSearchParams({ of: nameConnector(saved) })}` : ""}`;
}

function hasCredentials({ environment, hash }: Services, entry: ConnectorEntry): boolean {
  return Boolean(findVariables(entry, environment)) || isReadable(hash, entry.sealed);
}

export function showConnectors(c: ConsoleContext): Response {
  const { services } = c.var;
  const page = (
    <>
      <p>
        A connector keeps products and orders up to date, so that shoppers can ask where an order is. It only reads.
      </p>
      {listConnectors(services).map((saved) => (
        <p key={nameConnector(saved)} className="entry">
          <Link to={connectorPath({ type: saved.type, saved })}>{nameConnector(saved)}</Link>
          {" · "}
          {hasCredentials(services, saved) ? "Connected" : <Status tone="bad">Needs its credentials</Status>}
          {saved.env && <small>Listed in floorwalker.yaml</small>}
        </p>
      ))}
      <h2>Add one</h2>
      <nav className="pager choices" aria-label="Add a connector">
        {CONNECTOR_TYPES.map((type) => (
          <Link key={type} to={connectorPath({ type })}>
            Connect {CONNECTORS[type].title}
          </Link>
        ))}
      </nav>
    </>
  );
  return showSetupPage(c, "Connectors", page);
}

export function showConnector(c: ConsoleContext, connector: Connector): Response {
  const { type, saved } = connector;
  const { title, help, fields } = CONNECTORS[type];
  const inputs = fields.map((field) => (
    <ConnectorInput key={field.name} field={field} disabled={Boolean(saved?.env)} />
  ));
  const removal = saved?.env ? "Remove the saved credentials" : "Remove this connector";
  const page = (
    <>
      <p>{help}</p>
      {saved?.env && <p className="note">floorwalker.yaml lists this connector, and the file wins.</p>}
      <EditForm
        action={connectorPath(connector)}
        saved={toFields(type, saved)}
        submit="Try, save and read"
        busy="Trying it…"
      >
        {inputs[0]}
        <CredentialFields {...connector} />
        {inputs.slice(1)}
      </EditForm>
      {saved?.sealed !== undefined && <RemoveForm page="connectors" of={nameConnector(saved)} submit={removal} />}
    </>
  );
  return showSetupPage(c, saved ? nameConnector(saved) : `Connect ${title}`, page);
}

function CredentialFields({ type, saved }: Connector): ReactElement {
  const services = useServices();
  if (saved && findVariables(saved, services.environment)) return <p className="note">{VARIABLES_WIN}</p>;
  return (
    <>
      {saved && hasCredentials(services, saved) && (
        <p className="note">
          Its credentials are saved, and never shown again. Leave them empty to keep them, or enter them all again.
        </p>
      )}
      {CREDENTIAL_NAMES[type].map((name) => (
        <SecretField key={name} name={name} label={CREDENTIAL_LABELS[name]} hint={CREDENTIAL_HINTS[name]} />
      ))}
    </>
  );
}

function ConnectorInput({ field, disabled }: { field: ConnectorField; disabled: boolean }): ReactElement {
  const { name, label, hint, kind } = field;
  const props = { name, label, hint, disabled };
  const { values } = use(FormState);
  const inputMode = kind === "address" ? "url" : undefined;
  if (kind !== "tick") return <Field {...props} inputMode={inputMode} autoCapitalize="none" autoComplete="off" />;
  return (
    <>
      {/* A box that is not ticked sends nothing, which would read as unchanged. */}
      <input type="hidden" name={name} value="" />
      <Checkbox {...props} value="yes" defaultChecked={values[name] !== undefined} />
    </>
  );
}
