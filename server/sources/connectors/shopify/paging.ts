// Turns the pages of a GraphQL connection.

import { z } from "zod";
import { InputError } from "../../../errors.ts";
import { isFault } from "../replies.ts";
import type { Admin } from "./client.ts";
import type { QueryName } from "./queries.ts";

export const MAX_PAGE_SIZE = 250;
/** For a query with a list inside each node, whose cost grows with both. */
export const NESTED_PAGE_SIZE = 25;

export interface Connection<Node> {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  nodes: Node[];
}

export function connectionOf<Node>(node: z.ZodType<Node>): z.ZodType<Connection<Node>> {
  const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });
  return z.object({ pageInfo, nodes: z.array(node) });
}

type Variables = { first: number; after?: string | null } & Record<string, unknown>;

export async function* nodesOf<Node>(
  admin: Admin,
  name: QueryName,
  node: z.ZodType<Node>,
  variables: Variables,
): AsyncGenerator<Node> {
  const listed = z.object({ list: connectionOf(node) });
  const schema = "id" in variables ? z.object({ owner: listed }).transform(({ owner }) => owner) : listed;
  let { first, after = null } = variables;
  const cursors = new Set([null, after]);
  while (true) {
    const page = await admin.query(name, schema, { ...variables, first, after }).catch((error: unknown) => {
      if (!isFault(error, "max_cost_exceeded") || first === 1) throw error;
      first = Math.floor(first / 2);
    });
    if (!page) continue;
    yield* page.list.nodes;
    if (!page.list.pageInfo.hasNextPage) return;
    after = page.list.pageInfo.endCursor;
    if (cursors.has(after)) throw new InputError("cut_short", "Shopify has more pages, but gave no way to the next.");
    cursors.add(after);
  }
}

/** The whole of a list that came inside a node. */
export async function wholeList<Node>(
  admin: Admin,
  name: "variants" | "lineItems",
  node: z.ZodType<Node>,
  { id, start }: { id: string; start: Connection<Node> },
): Promise<Node[]> {
  const nodes = [...start.nodes];
  if (!start.pageInfo.hasNextPage) return nodes;
  const variables = { id, first: MAX_PAGE_SIZE, after: start.pageInfo.endCursor };
  for await (const more of nodesOf(admin, name, node, variables)) nodes.push(more);
  return nodes;
}

/** The number in "gid://shopify/Order/123", by which the admin and the cart know a record. */
export function numberOf(globalId: string): string {
  return globalId.slice(globalId.lastIndexOf("/") + 1);
}

export function changedSince(time: string): string {
  return `updated_at:>='${time}'`;
}
