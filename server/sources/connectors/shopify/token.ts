// The access token: a fixed one from an older app, or a short-lived one for a Dev Dashboard app's id and secret.

import { z } from "zod";
import type { ShopifyEntry } from "../../../config/source-schema.ts";
import { InputError } from "../../../errors.ts";
import type { Reply } from "../../request.ts";
import type { Access } from "../../sync/access.ts";
import { jsonOf } from "../replies.ts";
import { send } from "../send.ts";

const RENEW_EARLY_MS = 60_000;
const grant = z.object({ access_token: z.string().min(1), expires_in: z.number().optional() });

interface Token {
  value: string;
  renewAt: number;
}

export async function getToken({ shop, env }: ShopifyEntry, access: Access): Promise<Token> {
  if (access.has(`${env}_ACCESS_TOKEN`)) {
    return { value: access.secret(`${env}_ACCESS_TOKEN`), renewAt: Number.POSITIVE_INFINITY };
  }
  const body = JSON.stringify({
    grant_type: "client_credentials",
    client_id: access.secret(`${env}_CLIENT_ID`),
    client_secret: access.secret(`${env}_CLIENT_SECRET`),
  });
  const headers = { "content-type": "application/json", accept: "application/json" };
  const reply = await send(new URL("/admin/oauth/access_token", shop), { method: "POST", headers, body }, access);
  const { data } = grant.safeParse(jsonOf(reply));
  if (!data)
    throw new InputError("bad_credential", `Shopify gave no access token (${reply.status}). ${adviceFor(reply, env)}`);
  const lifeMs = (data.expires_in ?? Number.POSITIVE_INFINITY) * 1000;
  return { value: access.hide(data.access_token), renewAt: Date.now() + lifeMs - RENEW_EARLY_MS };
}

/** The reason may come as JSON or as a page. */
function adviceFor({ status, bytes }: Reply, env: string): string {
  if (bytes.includes("shop_not_permitted")) return "The app and the store must be in one organization.";
  if (bytes.includes("app_not_installed")) return "Install the app on this store, from the Dev Dashboard.";
  if (status === 404) return "Check the shop's name.";
  if (status === 429 || status >= 500) return "The fault is at Shopify, and should pass.";
  return `Check ${env}_CLIENT_ID and ${env}_CLIENT_SECRET against the app's Settings in the Dev Dashboard.`;
}
