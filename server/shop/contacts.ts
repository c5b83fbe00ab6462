// An email or phone is kept only as these hashes. The importer and the proof both make them here, so they agree.

import { parsePhoneNumberFromString } from "libphonenumber-js/min";
import type { Hash } from "./secret.ts";

const MIN_PHONE_DIGITS = 7;
/** A number this long that has no plus sign may have lost it in a spreadsheet. */
const DIGITS_WITH_COUNTRY_CODE = 11;

export function emailHashes(email: string, hash: Hash): string[] {
  const address = email.normalize("NFKC").trim().toLowerCase();
  // A placeholder such as "none" must not become a password.
  return /^[^\s@]+@[^\s@]+$/.test(address) ? [hash("email", address)] : [];
}

/** Without its country code first, then as written: "+44 7700 900123" and "07700 900123" are one phone. */
export function phoneHashes(phone: string, hash: Hash): string[] {
  const written = phone.normalize("NFKC").replace("(0)", "");
  const digits = written.replace(/\D/g, "").replace(/^0+/, "");
  const isPlaceholder = digits.length < MIN_PHONE_DIGITS || new Set(digits).size === 1 || /\de\+?\d/i.test(written);
  if (isPlaceholder) return [];
  const mayHaveCode = /^\D*(?:\+|00)/.test(written) || digits.length >= DIGITS_WITH_COUNTRY_CODE;
  const parsed = mayHaveCode ? parsePhoneNumberFromString(`+${digits}`) : undefined;
  const national = parsed?.isPossible() ? [parsed.nationalNumber.replace(/^0+/, "")] : [];
  return [...new Set([...national, digits])].map((form) => hash("phone", form));
}
