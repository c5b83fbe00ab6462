// A shopper whom the merchant's own server vouches for. docs/embedding.md shows how a store makes the signature.

import { createHmac, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import type { PartOf } from "../../../tools/parts.ts";
import { emailHashes } from "../../config/secret.ts";
import { countRefusal } from "../../guards/refusals.ts";
import type { TurnDeps } from "../context.ts";

const LIFETIME_SECONDS = 3600;
/** The store's clock may run ahead of ours. */
const SKEW_SECONDS = 300;

const signed = z.object({
  email: z.string().max(320),
  at: z.coerce.string().regex(/^\d{1,12}$/),
  mac: z.hex().length(64),
});

export interface Identity {
  verdict?: PartOf<"conversation">["identity"];
  /** Set only when the verdict is `accepted`. */
  emailHash?: string;
}

/** A bad identity costs the shopper nothing but the shortcut: they are anonymous, and the form still works. */
export async function readIdentity(deps: TurnDeps, claim: unknown): Promise<Identity> {
  if (claim === undefined || claim === null) return {};
  const identity = checkSignature(deps, claim);
  if (identity.verdict === "invalid") await countRefusal(deps, "identity");
  return identity;
}

function checkSignature({ identitySecret, hash, now }: TurnDeps, claim: unknown): Identity {
  if (!identitySecret) return { verdict: "no_secret" };
  const parsed = signed.safeParse(claim);
  if (!parsed.success) return { verdict: "invalid" };
  const { email, at, mac } = parsed.data;
  const expected = createHmac("sha256", identitySecret).update(`${at}:${email.toLowerCase()}`).digest();
  const [emailHash] = emailHashes(email, hash);
  if (!emailHash || !timingSafeEqual(expected, Buffer.from(mac, "hex"))) return { verdict: "invalid" };

  const ageSeconds = now() / 1000 - Number(at);
  if (ageSeconds < -SKEW_SECONDS) return { verdict: "invalid" };
  return ageSeconds > LIFETIME_SECONDS ? { verdict: "expired" } : { verdict: "accepted", emailHash };
}
