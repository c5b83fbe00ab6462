// The store's secret, and the keyed hashes that are made with it. An email or phone is kept only as such a hash.
// The importer and the proof both make them here, so they agree.

import { createHmac, createSecretKey, randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parsePhoneNumberFromString } from "libphonenumber-js/min";
import { InputError } from "../errors.ts";
import type { Environment } from "./read.ts";

export const SECRET_FILE = "floorwalker.secret";

/** A keyed hash. The purpose is hashed too, so a hash made for one use is worthless for another. */
export type Hash = (
  purpose: "email" | "phone" | "visitor" | "conversation" | "secret" | "case" | "console" | "sealing",
  value: string,
) => string;

export function openHash(folder: string, environment: Environment): Hash {
  const secret = createSecretKey(
    environment.FLOORWALKER_SECRET ?? readOrCreateSecret(join(folder, SECRET_FILE)),
    "utf8",
  );
  return (purpose, value) => createHmac("sha256", secret).update(`${purpose}:${value}`).digest("base64url");
}

/** Tells one secret from another, and gives neither away. */
export function secretFingerprint(hash: Hash): string {
  return hash("secret", "check").slice(0, 8);
}

function readOrCreateSecret(file: string): string {
  if (!existsSync(file)) createSecret(file);
  const secret = readFileSync(file, "utf8").trim();
  if (secret) return secret;
  throw new InputError("empty_secret", `${file} is empty. Restore it, or delete it and import the orders again.`);
}

/** A link appears whole or not at all, and never replaces a file, so processes that start together agree. */
function createSecret(file: string): void {
  const draft = `${file}.${randomBytes(8).toString("hex")}`;
  writeFileSync(draft, `${randomBytes(32).toString("base64url")}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
}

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
