import { createHmac, createSecretKey, randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../input-error.ts";
import type { Environment } from "./environment.ts";

export const SECRET_FILE = "floorwalker.secret";

/** A keyed hash. The purpose is hashed too, so a hash made for one use is worthless for another. */
export type Hash = (
  purpose: "email" | "phone" | "visitor" | "conversation" | "secret" | "case" | "console",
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
