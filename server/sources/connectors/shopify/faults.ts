// Shopify's refusals, in terms of what the merchant can do. Most come with HTTP 200.

import { z } from "zod";
import { InputError } from "../../../errors.ts";

const throttleStatus = z.object({ currentlyAvailable: z.number(), restoreRate: z.number().positive() });

export const graphqlReply = z.object({
  data: z.unknown().optional(),
  errors: z
    .array(z.object({ message: z.string(), extensions: z.object({ code: z.string().optional() }).optional() }))
    .optional(),
  extensions: z
    .object({ cost: z.object({ requestedQueryCost: z.number(), throttleStatus }).optional().catch(undefined) })
    .optional(),
});
type GraphqlReply = z.infer<typeof graphqlReply>;

const BY_STATUS = new Map([
  [401, "It does not accept the access token. Check the credential, and that the app is still installed."],
  [402, "The store is frozen until its bill is paid."],
  [403, "Check that the app's IP allowlist, if it has one, includes this server."],
  [404, "Check the shop's name."],
  [423, "The store is locked. Ask Shopify's support why."],
]);

export function httpFault(status: number): InputError {
  const advice = BY_STATUS.get(status) ?? "That is not the reply of a working Admin API. It may pass.";
  return new InputError(status === 401 ? "bad_credential" : "refused", `Shopify answered ${status}. ${advice}`);
}

/** Its code is Shopify's own, such as ACCESS_DENIED, in lower case. */
export function queryFault({ errors = [] }: GraphqlReply): InputError | null {
  const [error] = errors;
  if (!error) return null;
  const code = error.extensions?.code?.toLowerCase() ?? "refused";
  return new InputError(code, `Shopify refused: ${error.message.replace(/\.?$/, ".")}`);
}

/** How long until the bucket holds enough for this query. */
export function refillMs({ extensions }: GraphqlReply): number {
  if (!extensions?.cost) return 1000;
  const { requestedQueryCost, throttleStatus: bucket } = extensions.cost;
  return Math.max(100, Math.ceil(((requestedQueryCost - bucket.currentlyAvailable) / bucket.restoreRate) * 1000));
}
