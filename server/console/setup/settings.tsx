// The first-run page's two forms of settings. Each value is checked by the rule that floorwalker.yaml has for it.

import { isDeepStrictEqual } from "node:util";
import type { ReactElement } from "react";
import type { z } from "zod";
import type { Config } from "../../config/schema.ts";
import { configSchema, DEFAULT_COLOR } from "../../config/schema.ts";
import type { Settings } from "../../db/settings.ts";
import { lockSetting, saveSetting } from "../../db/settings.ts";
import type { StateDb } from "../../db/state.ts";
import type { Audit } from "../auth/audit.ts";
import type { Fields } from "../ui/forms.tsx";
import { Field, Form, Select, TextArea } from "../ui/forms.tsx";

const GROUPS = ["store", "digest", "widget"] as const;
type Group = (typeof GROUPS)[number];
export type SettingChanges = Pick<Settings, Group>;

export const SETTING_LABELS = {
  name: "Store's name",
  url: "Store's address",
  currency: "Currency",
  timezone: "Time zone",
  email: "Email for shoppers",
  phone: "Phone for shoppers",
  replyTime: "When you reply",
  to: "Email for your digest",
  at: "Time of the digest",
  color: "Colour",
  position: "Corner",
  label: "Button's label",
  greeting: "Greeting",
};

export function detailFields({ store, digest }: Config): Fields {
  const { contact, ...own } = store;
  return { ...contact, ...own, to: digest?.to, at: digest?.at };
}

export function appearanceFields({ widget }: Config): Fields {
  return { color: widget.color, position: widget.position, label: widget.label, greeting: widget.greeting };
}

export function parseDetails(fields: Fields, config: Config): SettingChanges | z.ZodError {
  const { name, currency, timezone, email, phone, replyTime, to, at } = fields;
  const url = fields.url && !fields.url.includes("://") ? `https://${fields.url}` : fields.url;
  const contact = { ...config.store.contact, email, phone, replyTime };
  const store = { name, url, currency, timezone, contact: Object.values(contact).some(Boolean) ? contact : undefined };
  return validateSettings({ store, digest: { to, at } });
}

export function parseAppearance({ color, position, label, greeting }: Fields): SettingChanges | z.ZodError {
  return validateSettings({ widget: { color, position, label, greeting } });
}

/** Keeps to the keys that were given, so that the schema's defaults do not become settings. */
function validateSettings(given: Partial<Record<Group, object>>): SettingChanges | z.ZodError {
  const { data, error } = configSchema.safeParse(given);
  if (error) return error;
  const groups = Object.entries(given).map(([group, values]) => {
    const parsed: Record<string, unknown> = { ...data[group as Group] };
    return [group, Object.fromEntries(Object.entries(values).map(([key, value]) => [key, value && parsed[key]]))];
  });
  return Object.fromEntries(groups);
}

/** Only what differs is saved, so that the rest goes on following floorwalker.yaml. So does a value that is cleared. */
export async function saveChanges(
  config: Config,
  transaction: StateDb,
  audit: Audit,
  changes: SettingChanges,
): Promise<void> {
  for (const group of GROUPS) {
    const current: Record<string, unknown> = { ...config[group] };
    const changed = Object.entries(changes[group] ?? {}).filter(
      ([key, value]) => !isSameWhenStored(value, current[key]),
    );
    if (changed.length === 0) continue;
    await saveSetting(transaction, group, {
      ...(await lockSetting(transaction, group)),
      ...Object.fromEntries(changed),
    });
    for (const [key, value] of changed) {
      const detail = value ? `Set ${group}.${key} to ${JSON.stringify(value)}.` : `Cleared ${group}.${key}.`;
      await audit(transaction, "setting", detail);
    }
  }
}

/** As they would be stored, where a key with no value is no key. */
function isSameWhenStored(one: unknown, other: unknown): boolean {
  const stored = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
  return isDeepStrictEqual(stored(one), stored(other));
}

function fieldProps(
  values: Fields,
  name: keyof typeof SETTING_LABELS,
): { name: string; label: string; defaultValue?: string } {
  return { name, label: SETTING_LABELS[name], defaultValue: values[name] };
}

export function DetailsForm({ values, canMail }: { values: Fields; canMail: boolean }): ReactElement {
  const timezones = new Set([values.timezone ?? "UTC", "UTC", ...Intl.supportedValuesOf("timeZone")]);
  const digestHint = canMail ? "Sign-in links go here too." : "No mail can be sent until the server has an SMTP_URL.";
  return (
    <Form action="/setup/details#details">
      <Field {...fieldProps(values, "name")} autoComplete="organization" />
      <Field
        {...fieldProps(values, "url")}
        hint="The site that may show the panel."
        inputMode="url"
        autoCapitalize="none"
      />
      <div className="pair">
        <Select {...fieldProps(values, "timezone")} hint="Days and caps go by it.">
          {[...timezones].sort().map((zone) => (
            <option key={zone} value={zone}>
              {zone.replaceAll("_", " ")}
            </option>
          ))}
        </Select>
        <Field {...fieldProps(values, "currency")} hint="For exports that name none." placeholder="USD" maxLength={3} />
      </div>
      <button type="button" id="own-zone" className="plain" hidden />
      <div className="pair">
        <Field {...fieldProps(values, "email")} type="email" />
        <Field {...fieldProps(values, "phone")} type="tel" />
      </div>
      <Field {...fieldProps(values, "replyTime")} placeholder="within one business day" />
      <div className="pair">
        <Field {...fieldProps(values, "to")} hint={digestHint} type="email" />
        <Field {...fieldProps(values, "at")} hint="07:00, unless you choose another." type="time" />
      </div>
      <button type="submit">Save these details</button>
    </Form>
  );
}

export function AppearanceForm({ values }: { values: Fields }): ReactElement {
  // A colour input knows only six digits.
  const color = values.color?.replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3") ?? DEFAULT_COLOR;
  return (
    <div className="pair look">
      <Form action="/setup/look#look" id="look-form">
        <Field {...fieldProps({ color }, "color")} hint="The font will be your site's own." type="color" />
        <Select {...fieldProps(values, "position")}>
          <option value="right">Bottom right</option>
          <option value="left">Bottom left</option>
        </Select>
        <Field {...fieldProps(values, "label")} placeholder="Ask" maxLength={40} />
        <TextArea {...fieldProps(values, "greeting")} rows={3} maxLength={300} />
        <button type="submit">Use this look</button>
      </Form>
      <iframe id="preview" title="Preview of the panel" hidden />
    </div>
  );
}
