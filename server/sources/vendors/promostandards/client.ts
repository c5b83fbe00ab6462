// The only way to a supplier. It takes a key of actions.ts, never an action's name or a body.

import { nameCredential } from "../../../config/connectors.ts";
import type { SupplierEntry } from "../../../config/source-schema.ts";
import { decodeHtml } from "../../../decode.ts";
import { errorMessage, InputError } from "../../../errors.ts";
import type { Reply } from "../../request.ts";
import { type Credentials, send } from "../send.ts";
import { ACTIONS, type Action, type ActionKey } from "./actions.ts";
import { parseXml, type XmlNode } from "./xml.ts";

const WSDL = "http://www.promostandards.org/WSDL/";

/** Null is sent as xsi:nil. */
type Values = Record<string, string | null | undefined>;

/** Gives null when the supplier has no such product or order. */
export type Call = (key: ActionKey, values: Values) => Promise<XmlNode | null>;

export function connectSupplier(entry: SupplierEntry, credentials: Credentials): Call {
  const id = escapeXml(credentials.secret(entry, "ID"));
  const password = credentials.hide(escapeXml(credentials.secret(entry, "PASSWORD")));
  let lastCallAt = 0;

  return async (key, values) => {
    if (!Object.hasOwn(ACTIONS, key)) throw new Error(`${key} is not one of the read actions`);
    const action: Action = ACTIONS[key];
    const endpoint = entry.endpoints[action.endpoint];
    if (!endpoint) throw new InputError("no_endpoint", `endpoints.${action.endpoint} is not set.`);

    const pauseMs = lastCallAt + 1000 / entry.requestsPerSecond - Date.now();
    if (pauseMs > 0) await credentials.wait(pauseMs);
    lastCallAt = Date.now();
    const headers = { "content-type": "text/xml; charset=utf-8", soapaction: `"${action.name}"` };
    const body = buildEnvelope(action, { id, password }, values);
    const reply = await send(new URL(endpoint), { method: "POST", headers, body, isPermanent }, credentials);
    return readResponse(reply, action, entry);
  };
}

function buildEnvelope(action: Action, login: { id: string; password: string }, values: Values): string {
  const element = (field: string, markup: string | null): string => {
    const tag = action.ownFields?.includes(field) ? field : `s:${field}`;
    return markup === null ? `<${tag} xsi:nil="true"/>` : `<${tag}>${markup}</${tag}>`;
  };
  // The other price types are what the store pays.
  const all: Values = { ...values, localizationCountry: "US", localizationLanguage: "en", priceType: "List" };
  const given = action.fields.flatMap((field) => {
    const value = all[field];
    return value === undefined ? [] : element(field, value && escapeXml(value));
  });
  const head = [element("wsVersion", action.version), element("id", login.id), element("password", login.password)];
  const request = `G${action.name.slice(1)}Request`;
  const namespace = WSDL + action.path;
  return (
    '<e:Envelope xmlns:e="http://schemas.xmlsoap.org/soap/envelope/"><e:Body>' +
    `<${request} xmlns="${namespace}" xmlns:s="${namespace}SharedObjects/" ` +
    `xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">${[...head, ...given].join("")}</${request}>` +
    "</e:Body></e:Envelope>"
  );
}

function escapeXml(text: string): string {
  return text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}

// A supplier's error is usually part of an ordinary reply, and each service carries it differently.

/** No such product or order, or no prices of the kind that we ask for. */
const NOT_FOUND = new Set([130, 160, 301, 400, 401, 402, 403, 406, 600]);
const BAD_LOGIN = new Set([100, 105, 110]);
const NOT_ALLOWED = 104;
const BAD_VERSION = 115;

interface Fault {
  code: number | null;
  description: string;
}

/** The reply's response element, or null for "not found". Any other error is thrown. */
function readResponse(reply: Reply, action: Action, entry: SupplierEntry): XmlNode | null {
  const refusal = (code: string, cause: string): InputError =>
    new InputError(code, `The ${action.endpoint} service ${cause}`);
  let root: XmlNode;
  try {
    root = parseSoap(reply);
  } catch (error) {
    if (reply.status !== 200) throw refusal("refused", `answered ${reply.status}.`);
    throw refusal("odd_reply", `sent something other than whole XML (${errorMessage(error)}).`);
  }
  const fault = findFault(root);
  if (fault && isNotFound(fault)) return null;
  if (fault) {
    const said = [fault.code, fault.description].filter(Boolean).join(", ").replace(/\.?$/, ".");
    const advice = advise(fault, action, entry);
    if (advice) throw refusal("bad_credential", `refused: ${said} ${advice}`);
    throw refusal("supplier_error", `refused: ${said}`);
  }
  const [response] = root.all(`${action.name}Response`);
  if (response && reply.status === 200) return response;
  throw refusal("refused", `answered ${reply.status}, with no ${action.name}Response. Check its address and version.`);
}

/** SOAP gives every fault status 500. A wrong password must not be sent again and again, which may lock the account. */
function isPermanent(reply: Reply): boolean {
  try {
    const fault = findFault(parseSoap(reply));
    return fault !== undefined && (isBadLogin(fault) || isNotFound(fault));
  } catch {
    return false;
  }
}

/** XML names its encoding as a page does. */
function parseSoap({ bytes, charset }: Reply): XmlNode {
  return parseXml(decodeHtml(bytes, charset));
}

function findFault(root: XmlNode): Fault | undefined {
  const [soapFault] = root.all("Fault");
  if (soapFault) return { code: null, description: soapFault.text("faultstring") || "a SOAP fault" };
  const messages = root.all("ServiceMessage").filter((message) => {
    // Some suppliers rate "no results" as information.
    return !/^(?:warning|information)$/i.test(message.text("severity")) || NOT_FOUND.has(message.number("code") ?? 0);
  });
  const faults = [...messages, ...root.all("ErrorMessage")].map((node) => {
    // Order Status 1.0.0 has only a string, which may start with the code.
    const description = node.text("description") || node.content.trim();
    return { code: node.number("code") ?? (Number(/^\d{3}\b/.exec(description)) || null), description };
  });
  return faults.find(({ code, description }) => code || description);
}

function isNotFound({ code, description }: Fault): boolean {
  if (code !== null) return NOT_FOUND.has(code);
  return /\bno (?:orders?|results?|records?)\b|\b(?:order|PO|reference)\b.*\bnot found/i.test(description);
}

function isBadLogin({ code, description }: Fault): boolean {
  return code === null ? /authenticat|credential|password/i.test(description) : BAD_LOGIN.has(code);
}

/** For a fault that every further call would meet too. */
function advise(fault: Fault, { endpoint }: Action, entry: SupplierEntry): string | undefined {
  if (isBadLogin(fault)) return `Check ${nameCredential(entry, "ID")} and ${nameCredential(entry, "PASSWORD")}.`;
  if (fault.code === NOT_ALLOWED) return `Ask the supplier for this service, or take out endpoints.${endpoint}.`;
  if (fault.code === BAD_VERSION) return `Check that endpoints.${endpoint} is the address of that version.`;
}
