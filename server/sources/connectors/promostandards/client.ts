// The only way to a supplier. It takes a key of actions.ts, never an action's name or a body.

import type { SupplierEntry } from "../../../config/source-schema.ts";
import { InputError } from "../../../errors.ts";
import type { Access } from "../../sync/access.ts";
import { send } from "../send.ts";
import { ACTIONS, type Action, type ActionKey } from "./actions.ts";
import { answerIn, isLasting } from "./faults.ts";
import type { XmlNode } from "./xml.ts";

const WSDL = "http://www.promostandards.org/WSDL/";

/** Null is sent as xsi:nil. */
type Values = Record<string, string | null | undefined>;

/** Gives null when the supplier has no such product or order. */
export type Call = (key: ActionKey, values: Values) => Promise<XmlNode | null>;

export function connect(entry: SupplierEntry, access: Access): Call {
  const id = access.secret(`${entry.env}_ID`);
  const password = access.hide(escaped(access.secret(`${entry.env}_PASSWORD`)));
  const login = { id: escaped(id), password };
  let lastCallAt = 0;

  return async (key, values) => {
    if (!Object.hasOwn(ACTIONS, key)) throw new Error(`${key} is not one of the read actions`);
    const action: Action = ACTIONS[key];
    const endpoint = entry.endpoints[action.endpoint];
    if (!endpoint) throw new InputError("no_endpoint", `endpoints.${action.endpoint} is not set.`);

    const pauseMs = lastCallAt + 1000 / entry.requestsPerSecond - Date.now();
    if (pauseMs > 0) await access.wait(pauseMs);
    lastCallAt = Date.now();
    const headers = { "content-type": "text/xml; charset=utf-8", soapaction: `"${action.name}"` };
    const body = envelopeOf(action, login, values);
    const reply = await send(new URL(endpoint), { method: "POST", headers, body, isLasting }, access);
    return answerIn(reply, action, entry);
  };
}

function envelopeOf(action: Action, login: { id: string; password: string }, values: Values): string {
  const element = (field: string, markup: string | null): string => {
    const tag = action.ownFields?.includes(field) ? field : `s:${field}`;
    return markup === null ? `<${tag} xsi:nil="true"/>` : `<${tag}>${markup}</${tag}>`;
  };
  // The other price types are what the store pays.
  const all: Values = { ...values, localizationCountry: "US", localizationLanguage: "en", priceType: "List" };
  const given = action.fields.flatMap((field) => {
    const value = all[field];
    return value === undefined ? [] : element(field, value && escaped(value));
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

function escaped(text: string): string {
  return text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}
