// Encrypts the secrets that are entered in the console, with AES-256-GCM under a key derived from the store's secret.
// Each is sealed for its destination, and opens for no other, so changing a host can never send a stored secret there.

import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { type Hash, secretFingerprint } from "./secret.ts";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Any setting that holds a secret keeps it under this one name, which is how a backup finds them all. */
export interface Sealed {
  sealed?: string;
}

/** What a backup keeps in a secret's place, so that the restored store knows to ask for it. */
export const LEFT_OUT = "";

function deriveKey(hash: Hash): Buffer {
  return Buffer.from(hash("sealing", CIPHER), "base64url");
}

export function seal(hash: Hash, destination: string, secret: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, deriveKey(hash), nonce).setAAD(Buffer.from(destination));
  const encrypted = Buffer.concat([cipher.update(secret, "utf8"), cipher.final()]);
  return `${secretFingerprint(hash)}.${Buffer.concat([nonce, cipher.getAuthTag(), encrypted]).toString("base64url")}`;
}

/** Undefined if there is none, or it was sealed for another destination or under another store's secret. */
export function unseal(hash: Hash, destination: string, sealed: string | undefined): string | undefined {
  if (!sealed) return undefined;
  const bytes = Buffer.from(sealed.split(".")[1] ?? "", "base64url");
  try {
    const nonce = bytes.subarray(0, NONCE_BYTES);
    const decipher = createDecipheriv(CIPHER, deriveKey(hash), nonce, { authTagLength: TAG_BYTES });
    decipher.setAAD(Buffer.from(destination)).setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}

export function isReadable(hash: Hash, sealed: string | undefined): boolean {
  return sealed?.startsWith(`${secretFingerprint(hash)}.`) === true;
}

/** Why a secret that was once entered must be entered again, if it must. It decrypts nothing. */
export function explainLoss(hash: Hash, sealed: string | undefined): string | undefined {
  if (sealed === undefined || isReadable(hash, sealed)) return undefined;
  return sealed === LEFT_OUT
    ? "this store was restored from a backup, and a backup holds no secret"
    : "the store's own secret (FLOORWALKER_SECRET or floorwalker.secret) has changed since it was saved";
}
