// Shopify's store policies, and those of its pages that are about what shoppers ask.

import { z } from "zod";
import { InputError } from "../../../errors.ts";
import type { Entry } from "../../entries.ts";
import { PrivateTextError } from "../../pages/private-text.ts";
import { pageOf } from "../../site/policy-page.ts";
import { topicOf } from "../../site/topics.ts";
import type { Admin } from "./client.ts";
import { nodesOf } from "./paging.ts";

const PAGE_SIZE = 50;
export const POLICY_SCOPE = "read_legal_policies";
export const PAGE_SCOPES = ["read_online_store_pages", "read_content"];

const written = { title: z.string(), body: z.string() };
const policiesJson = z.object({
  shop: z.object({ shopPolicies: z.array(z.object({ type: z.string(), ...written })) }),
});
const pageNode = z.object({ handle: z.string(), isPublished: z.boolean(), ...written });

export async function* shopifyPages(admin: Admin, hadPages: boolean): AsyncGenerator<Entry> {
  let hasPages = false;
  for await (const entry of allowed(admin)) {
    hasPages ||= entry.type !== "warning";
    yield entry;
  }
  if (hadPages && !hasPages) {
    throw new InputError("no_pages", "Shopify now lists no policy or help page, so those of the last sync stayed.");
  }
}

async function* allowed(admin: Admin): AsyncGenerator<Entry> {
  if (admin.scopes.includes(POLICY_SCOPE)) yield* policies(admin);
  else yield { type: "warning", text: `The app lacks ${POLICY_SCOPE}, so the store's policies were not read.` };

  if (PAGE_SCOPES.some((scope) => admin.scopes.includes(scope))) yield* pages(admin);
  else yield { type: "warning", text: `The app lacks ${PAGE_SCOPES[0]}, so pages such as the FAQ were not read.` };
}

async function* policies(admin: Admin): AsyncGenerator<Entry> {
  const { shop } = await admin.query("policies", policiesJson);
  for (const { type, title, body } of shop.shopPolicies) {
    const url = new URL(`/policies/${type.toLowerCase().replaceAll("_", "-")}`, admin.site);
    const entry = entryAt(url, title, body);
    if (entry) yield entry;
  }
}

async function* pages(admin: Admin): AsyncGenerator<Entry> {
  for await (const { handle, title, body, isPublished } of nodesOf(admin, "pages", pageNode, { first: PAGE_SIZE })) {
    const url = new URL(`/pages/${encodeURIComponent(handle)}`, admin.site);
    if (!isPublished || !topicOf(url, title)) continue;
    const text = `${url.href} has its text in the theme, or has none. Add that address to sources.`;
    yield entryAt(url, title, body) ?? { type: "warning", text };
  }
}

/** Null when it has no text. */
function entryAt({ href }: URL, title: string, body: string): Entry | null {
  try {
    const page = pageOf(body, title, href);
    return page && { type: "page", page };
  } catch (error) {
    if (error instanceof PrivateTextError) return { type: "warning", text: `${href} was not read: ${error.reason}.` };
    if (!(error instanceof InputError)) throw error;
    return { type: "bad_row", where: href, id: null, cause: error.message.replace(/\.$/, "") };
  }
}
