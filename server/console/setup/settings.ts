// The settings that are not secret: each one's field, its rule, and its place in the config.

import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { printable } from "../../../tools/text/cut.ts";
import { type Config, configSchema, DEFAULT_COLOR } from "../../config/schema.ts";
import { currencyCode, dollarAmount, emailAddress, httpUrl } from "../../config/values.ts";
import { lockSetting, type Settings, saveSetting } from "../../db/settings.ts";
import type { StateDb } from "../../db/state.ts";
import type { Audit } from "../auth/audit.ts";
import type { ConsoleContext } from "../ui/context.ts";
import { type FormState, formValues, parseAll, parseField, SET_IN_FILE } from "../ui/edit.tsx";
import type { Fields, LabelledProps } from "../ui/forms.tsx";

const store = configSchema.shape.store.unwrap().shape;
const widget = configSchema.shape.widget.unwrap().shape;
const digest = configSchema.shape.digest.unwrap().shape;

export const typedUrl = z
  .string()
  .transform((typed) => (typed.includes("://") ? typed : `https://${typed}`))
  .pipe(httpUrl.max(500))
  .refine(isWebAddress, "expected an address such as shop.example.com");

/** A bare word is a valid host, and an email address is a valid URL with a user name. */
function isWebAddress(address: string): boolean {
  const url = URL.parse(address);
  return url !== null && !url.username && !url.password && /.\..|^localhost$|^\[/.test(url.hostname);
}

/** "1,000" could be a thousand or one, so it is refused. */
const typedDollars = z
  .string()
  .regex(/^\$? ?(?:\d+(?:,\d\d?)?|\d*\.\d{1,6})$/, "expected a number of US dollars, such as 2 or 0.25")
  .transform((typed) => Number(typed.replace("$", "").replace(",", ".")))
  .pipe(dollarAmount);

const phone = z
  .string()
  .max(60)
  .refine((typed) => typed.replace(/\D/g, "").length >= 4, "expected a phone number");

type Group = "store" | "contact" | "digest" | "widget" | "caps" | "mail";

/** Each name is the setting's key within its group. */
const SETTINGS = {
  name: ["Store's name", "store", z.string().max(100)],
  url: ["Store's address", "store", typedUrl],
  currency: ["Currency", "store", currencyCode],
  timezone: ["Time zone", "store", store.timezone],
  email: ["Email for shoppers", "contact", emailAddress],
  phone: ["Phone for shoppers", "contact", phone],
  replyTime: ["When you reply", "contact", z.string().max(100)],
  to: ["Email for your digest", "digest", emailAddress],
  at: ["Time of the digest", "digest", digest.at],
  color: ["Colour", "widget", widget.color],
  position: ["Corner", "widget", widget.position],
  label: ["Button's label", "widget", widget.label],
  greeting: ["Greeting", "widget", widget.greeting],
  day: ["Cap for a day", "caps", typedDollars],
  month: ["Cap for a month", "caps", typedDollars],
  visitor: ["Cap for one visitor in a day", "caps", typedDollars],
  from: ["Sender's address", "mail", emailAddress],
} satisfies Record<string, [label: string, group: Group, rule: z.ZodType]>;

export type SettingName = keyof typeof SETTINGS;
export type SettingChanges = Partial<Record<SettingName, unknown>>;

function isSetting(name: string): name is SettingName {
  return Object.hasOwn(SETTINGS, name);
}

function readSetting(config: Config, name: SettingName): unknown {
  const [, group] = SETTINGS[name];
  const values: Record<string, unknown> = { ...(group === "contact" ? config.store.contact : config[group]) };
  return values[name];
}

function isSetInFile({ setInFile = [] }: Config, name: SettingName): boolean {
  return setInFile.some((key) => key === `${SETTINGS[name][1]}.${name}`);
}

/** As a browser would send each back untouched. Those that the file fixes are left out. */
export function settingFields(config: Config, names: SettingName[]): Fields {
  const toField = (name: SettingName): string | undefined => {
    const text = printable(String(readSetting(config, name) ?? "")) || undefined;
    // A colour input knows only six digits, in lower case, and is never empty.
    return name === "color" ? (text ?? DEFAULT_COLOR).toLowerCase().replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3") : text;
  };
  return Object.fromEntries(names.filter((name) => !isSetInFile(config, name)).map((name) => [name, toField(name)]));
}

interface SettingProps extends LabelledProps {
  defaultValue?: string;
  disabled?: boolean;
}

export function settingProps(config: Config, form: FormState, name: SettingName, hint?: string): SettingProps {
  const [label] = SETTINGS[name];
  if (!isSetInFile(config, name)) return { name, label, hint, defaultValue: formValues(form)[name] };
  return { name, label, hint: SET_IN_FILE, defaultValue: String(readSetting(config, name)), disabled: true };
}

export function parseChanges(changed: Fields): SettingChanges {
  const parse = (name: SettingName): unknown =>
    changed[name] && parseField<unknown>(name, SETTINGS[name][0], SETTINGS[name][2], changed[name]);
  const names = Object.keys(changed).filter(isSetting);
  return parseAll(Object.fromEntries(names.map((name) => [name, () => parse(name)])));
}

export function saveWithAudit<Key extends keyof Settings>(
  c: ConsoleContext,
  key: Key,
  value: Settings[Key],
  detail: string,
): Promise<void> {
  return c.var.services.state.durableTransaction(async (transaction) => {
    await saveSetting(transaction, key, value);
    await c.var.session.audit(transaction, "setting", detail);
  });
}

/** Only what differs is saved, so that the rest goes on following floorwalker.yaml. So does a value that is cleared. */
export async function saveChanges(
  config: Config,
  transaction: StateDb,
  audit: Audit,
  changes: SettingChanges,
): Promise<void> {
  // Always in one order, so that two saves cannot each wait for the other's lock.
  for (const name of Object.keys(SETTINGS).filter(isSetting)) {
    const [[, group], value] = [SETTINGS[name], changes[name]];
    if (!(name in changes) || isDeepStrictEqual(value, readSetting(config, name))) continue;
    if (group === "contact") await saveContact(config, transaction, { [name]: value });
    else await saveSetting(transaction, group, { ...(await lockSetting(transaction, group)), [name]: value });
    const key = `${group === "contact" ? "store.contact" : group}.${name}`;
    const detail = value === undefined ? `Cleared ${key}.` : `Set ${key} to ${JSON.stringify(value)}.`;
    await audit(transaction, "setting", detail);
  }
}

/** The console's contact takes the place of the file's as a whole, so that a part of it can be taken away. */
async function saveContact(config: Config, transaction: StateDb, change: object): Promise<void> {
  const saved = await lockSetting(transaction, "store");
  const contact = { ...(saved?.contact ?? config.store.contact), ...change };
  await saveSetting(transaction, "store", { ...saved, contact });
}
