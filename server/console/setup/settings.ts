// The settings that are not secret: each one's field, its rule, and its place in the config.

import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { printable } from "../../../tools/text/cut.ts";
import { type Config, configSchema, DEFAULT_COLOR } from "../../config/schema.ts";
import { currencyCode, dollarAmount, emailAddress, httpUrl } from "../../config/values.ts";
import { lockSetting, type Settings, saveSetting } from "../../db/settings.ts";
import type { StateDb } from "../../db/state.ts";
import type { ConsoleContext, Fields } from "../ui/context.ts";

export const SET_IN_FILE = "floorwalker.yaml sets this, and the file wins.";

export function describeVariable(name: string): string {
  return `${name} is set in the server's environment, and that wins.`;
}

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

/** "1,000" could be a thousand or one, so it is refused. So is an empty cap, since its default may be higher. */
const typedCap = z
  .custom<string>(Boolean, "a cap cannot be empty. Type an amount, or 0 for no model calls")
  .pipe(
    z.string().regex(/^\$? ?(?:\d+(?:,\d\d?)?|\d*\.\d{1,6})$/, "expected a number of US dollars, such as 2 or 0.25"),
  )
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
  timezone: ["Time zone", "store", store.timezone.unwrap()],
  currency: ["Currency", "store", currencyCode],
  email: ["Email for shoppers", "contact", emailAddress],
  phone: ["Phone for shoppers", "contact", phone],
  replyTime: ["When you reply", "contact", z.string().max(100)],
  from: ["Sender's address", "mail", emailAddress],
  to: ["Email for your digest", "digest", emailAddress],
  at: ["Time of the digest", "digest", digest.at],
  color: ["Colour", "widget", widget.color],
  position: ["Corner", "widget", widget.position.unwrap()],
  label: ["Button's label", "widget", widget.label],
  greeting: ["Greeting", "widget", widget.greeting],
  day: ["Cap for a day", "caps", typedCap],
  month: ["Cap for a month", "caps", typedCap],
  visitor: ["Cap for one visitor in a day", "caps", typedCap],
} satisfies Record<string, [label: string, group: Group, rule: z.ZodType]>;

export type SettingName = keyof typeof SETTINGS;
export type SettingChanges = Partial<Record<SettingName, unknown>>;

const NAMES = Object.keys(SETTINGS) as SettingName[];
export const SETTING_LABELS: Record<string, string> = Object.fromEntries(
  NAMES.map((name) => [name, SETTINGS[name][0]]),
);

/** Any may be left out, and any but a cap may be cleared. */
function toOptional(name: SettingName): z.ZodType {
  const [, group, rule] = SETTINGS[name];
  return group === "caps" ? z.exactOptional(rule) : z.optional(rule);
}

const shape = Object.fromEntries(NAMES.map((name) => [name, toOptional(name)]));
export const settingsForm = z.object(shape as Record<SettingName, z.ZodOptional>);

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

type SettingProps = { name: string; label: string; hint?: string; defaultValue?: string; disabled?: boolean };

export function settingProps(config: Config, name: SettingName, hint?: string): SettingProps {
  const [label] = SETTINGS[name];
  if (!isSetInFile(config, name)) return { name, label, hint };
  return { name, label, hint: SET_IN_FILE, defaultValue: String(readSetting(config, name)), disabled: true };
}

/** Makes a change and logs it in one transaction. `change` returns the log's sentence, if anything did change. */
export function changeSettings(
  c: ConsoleContext,
  change: (transaction: StateDb) => Promise<string | false>,
): Promise<void> {
  return c.var.services.state.durableTransaction(async (transaction) => {
    const detail = await change(transaction);
    if (detail) await c.var.session.audit(transaction, "setting", detail);
  });
}

export function replaceSetting<Key extends keyof Settings>(
  c: ConsoleContext,
  key: Key,
  value: Settings[Key],
  detail: string,
): Promise<void> {
  return changeSettings(c, (transaction) => saveSetting(transaction, key, value).then(() => detail));
}

/** Only what differs is saved, so that the rest goes on following floorwalker.yaml. So does a value that is cleared. */
export async function saveChanges(
  c: ConsoleContext,
  transaction: StateDb,
  changes: SettingChanges,
  config = c.var.services.config(),
): Promise<void> {
  // Always in one order, so that two saves cannot each wait for the other's lock.
  for (const name of NAMES) {
    const [[, group], value] = [SETTINGS[name], changes[name]];
    if (!(name in changes) || isDeepStrictEqual(value, readSetting(config, name))) continue;
    if (group === "contact") await saveContact(config, transaction, { [name]: value });
    else await saveSetting(transaction, group, { ...(await lockSetting(transaction, group)), [name]: value });
    const key = `${group === "contact" ? "store.contact" : group}.${name}`;
    const detail = value === undefined ? `Cleared ${key}.` : `Set ${key} to ${JSON.stringify(value)}.`;
    await c.var.session.audit(transaction, "setting", detail);
  }
}

/** The console's contact takes the place of the file's as a whole, so that a part of it can be taken away. */
async function saveContact(config: Config, transaction: StateDb, change: object): Promise<void> {
  const saved = await lockSetting(transaction, "store");
  const contact = { ...(saved?.contact ?? config.store.contact), ...change };
  await saveSetting(transaction, "store", { ...saved, contact });
}
