// The first-run page's two forms of settings. Each value is checked by the rule that floorwalker.yaml has for it.

import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { type Config, configSchema } from "../../shop/config-schema.ts";
import type { Shop } from "../../shop/open.ts";
import { lockSetting, type Settings, saveSetting } from "../../shop/settings.ts";
import type { StateDb } from "../../state/open.ts";
import type { Audit } from "../audit/log.ts";
import type { Fields } from "../ui/input.ts";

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
  shop: Shop,
  transaction: StateDb,
  audit: Audit,
  changes: SettingChanges,
): Promise<void> {
  for (const group of GROUPS) {
    const current: Record<string, unknown> = { ...shop.config[group] };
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
