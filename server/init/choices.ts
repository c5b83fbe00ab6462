// What a merchant may choose at set-up, by flag or at a prompt. The config's own schema judges each.

import { InputError } from "../input-error.ts";
import { configSchema } from "../shop/config-schema.ts";
import { storeAddressOf } from "./address.ts";
import type { Facts } from "./config-text.ts";

const { store } = configSchema.shape;

const READERS: Record<keyof Facts, (typed: string) => string | undefined> = {
  name: (name) => store.safeParse({ name }).data?.name,
  url: storeAddressOf,
  currency(typed) {
    const currency = typed.trim().toUpperCase();
    return Intl.supportedValuesOf("currency").includes(currency) ? currency : undefined;
  },
  timezone: (timezone) => store.safeParse({ timezone }).data?.timezone,
  email: (email) => store.safeParse({ contact: { email: email.trim() } }).data?.contact?.email,
  publicUrl: storeAddressOf,
};

const EXPECTED: Partial<Record<keyof Facts, string>> = {
  name: "a name",
  currency: "a currency code such as USD or EUR",
  timezone: "a time zone such as America/New_York",
  email: "an email address",
};

export function readChoice(fact: keyof Facts, typed: string): string {
  const value = READERS[fact](typed);
  if (!value) throw new InputError("bad_choice", `"${typed}" is not ${EXPECTED[fact]}.`);
  return value;
}

export function readChoices(flags: Facts): Facts {
  const given = (Object.keys(READERS) as (keyof Facts)[]).filter((fact) => flags[fact] !== undefined);
  return Object.fromEntries(given.map((fact) => [fact, readChoice(fact, flags[fact] as string)]));
}
