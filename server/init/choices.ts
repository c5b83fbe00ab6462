// What a merchant may choose at set-up, by flag or at a prompt. The config's own schema judges each.

import { InputError } from "../input-error.ts";
import { configSchema } from "../shop/config-schema.ts";
import { parseStoreAddress } from "./address.ts";
import type { StoreDetails } from "./config-text.ts";

const { store } = configSchema.shape;

const PARSERS: Record<keyof StoreDetails, (typed: string) => string | undefined> = {
  name: (name) => store.safeParse({ name }).data?.name,
  url: parseStoreAddress,
  currency(typed) {
    const currency = typed.trim().toUpperCase();
    return Intl.supportedValuesOf("currency").includes(currency) ? currency : undefined;
  },
  timezone: (timezone) => store.safeParse({ timezone }).data?.timezone,
  email: (email) => store.safeParse({ contact: { email: email.trim() } }).data?.contact?.email,
  publicUrl: parseStoreAddress,
};

const EXPECTED: Partial<Record<keyof StoreDetails, string>> = {
  name: "a name",
  currency: "a currency code such as USD or EUR",
  timezone: "a time zone such as America/New_York",
  email: "an email address",
};

export function parseDetail(fact: keyof StoreDetails, typed: string): string {
  const value = PARSERS[fact](typed);
  if (!value) throw new InputError("bad_choice", `"${typed}" is not ${EXPECTED[fact]}.`);
  return value;
}

export function parseDetailFlags(flags: StoreDetails): StoreDetails {
  const given = (Object.keys(PARSERS) as (keyof StoreDetails)[]).filter((fact) => flags[fact] !== undefined);
  return Object.fromEntries(given.map((fact) => [fact, parseDetail(fact, flags[fact] as string)]));
}
