// What the merchant can decide about the records, in the console and the terminal alike. Each decision is saved in the
// state database, and holds once sync/catch-up.ts has run.

import type { StoreReader } from "../../tools/store.ts";
import { isConnector } from "../config/connectors.ts";
import { lockSetting, saveSetting } from "../db/settings.ts";
import type { StateDb } from "../db/state.ts";
import { InputError } from "../errors.ts";
import { findPassage } from "./knowledge.ts";
import { readKnownSources } from "./records/freshness.ts";
import { loadProductMarks, type Mark, type MarkKind, type ProductMarkKind, toProductMark } from "./records/marks.ts";
import { matchProducts, productKey } from "./records/match-products.ts";
import { isWithin } from "./records/sources.ts";
import type { SourceListing } from "./source-list.ts";
import type { StatusDeps } from "./status.ts";
import { listStreams } from "./sync/streams.ts";

/** Saves itself in the caller's transaction, and gives a sentence for the audit log or the terminal. */
export type Decision = (transaction: StateDb) => Promise<string>;

const PRODUCT_ACTIONS = {
  hide: { kind: "hidden_product", isSet: true, done: "Hid" },
  show: { kind: "hidden_product", isSet: false, done: "Showed again" },
  feature: { kind: "featured_product", isSet: true, done: "Featured" },
  unfeature: { kind: "featured_product", isSet: false, done: "Stopped featuring" },
} satisfies Record<string, { kind: ProductMarkKind; isSet: boolean; done: string }>;

export type ProductAction = keyof typeof PRODUCT_ACTIONS;

export function markProduct(store: StoreReader, id: string, action: ProductAction): Decision {
  const { kind, isSet, done } = PRODUCT_ACTIONS[action];
  const product = matchProducts(store, readKnownSources(store), productKey(id)).find((one) => one.id === id);
  if (!product) throw notFoundError(`No product has the id ${id}.`);
  const [lead] = product.listings;
  return async (transaction) => {
    const mark = toProductMark(kind, lead);
    if (isSet) await saveMark(transaction, mark);
    else await deleteMarks(transaction, kind, [mark.target, ...loadProductMarks(store, kind)(product)]);
    return `${done} the product ${lead.title}.`;
  };
}

/** The log is never erased, and a passage may be hidden for being private, so the sentence has none of its words. */
export function markPassage(store: StoreReader, id: string, action: "hide" | "show"): Decision {
  if (!findPassage(store, id)) throw notFoundError(`No passage has the id ${id}.`);
  return async (transaction) => {
    if (action === "hide") await saveMark(transaction, { kind: "hidden_passage", target: id, value: "" });
    else await deleteMarks(transaction, "hidden_passage", [id]);
    return `${PRODUCT_ACTIONS[action].done} the passage ${id}.`;
  };
}

/** It holds for every copy of either file. With no `owner`, the sheet is no longer assigned. */
export function assignSheet(sheet: SourceListing, owner: SourceListing | undefined): Decision {
  if (owner && (owner.orders === 0 || owner.series === sheet.series)) {
    throw new InputError("bad_owner", `${owner.name} is not another source of orders. Nothing was changed.`);
  }
  return async (transaction) => {
    if (owner) await saveMark(transaction, { kind: "assigned_sheet", target: sheet.series, value: owner.series });
    else await deleteMarks(transaction, "assigned_sheet", [sheet.series]);
    return `Assigned ${sheet.name} to ${owner ? `the orders of ${owner.name}` : "no source"}.`;
  };
}

export function acceptFile({ id, name, held }: SourceListing): Decision {
  if (!held) throw notFoundError(`${name} is not waiting.`);
  return async (transaction) => {
    await saveMark(transaction, { kind: "accepted_file", target: id, value: held.fingerprint });
    return `Accepted ${name} as it is.`;
  };
}

export function removeSource(deps: StatusDeps, { id, name }: SourceListing): Decision {
  const loadedAt = readKnownSources(deps.store).get(id)?.loadedAt ?? "";
  // An upload is dated by the instance that published it, whose clock may be ahead of this one's.
  const [, until = ""] = [new Date(deps.now()).toISOString(), loadedAt].sort();
  return async (transaction) => {
    await stopSyncing(deps, transaction, id, name);
    await transaction.deleteFrom("uploads").where("source", "=", id).execute();
    await saveMark(transaction, { kind: "removed_source", target: id, value: until });
    return `Removed the source ${name}, with its records.`;
  };
}

/** An address or a connector that was given in the console is dropped with its records. floorwalker.yaml is not ours to edit. */
async function stopSyncing(deps: StatusDeps, transaction: StateDb, id: string, name: string): Promise<void> {
  const all = deps.config().sources ?? [];
  const countListing = (entries: typeof all): number =>
    entries.filter((entry) => listStreams([entry], deps.folder).some((stream) => isWithin(id, stream.id))).length;
  if (countListing(all) === 0) return;
  const inConsole = (await lockSetting(transaction, "sources")) ?? [];
  const connectorsInFile = all.filter((entry) => isConnector(entry) && entry.env);
  if (countListing(all) > countListing(inConsole) || countListing(connectorsInFile) > 0) {
    const advice = "Take it out of that list, or take the file out of its folder, and then remove it.";
    const fault = `${name} is under sources in floorwalker.yaml, so the next sync would bring it back.`;
    throw new InputError("still_synced", `${fault} Nothing was removed. ${advice}`);
  }
  const others = inConsole.flatMap((entry) => {
    const streams = listStreams([entry], deps.folder);
    const removed = streams.find((stream) => isWithin(id, stream.id));
    if (!removed) return entry;
    // A store's connector goes on reading its other parts.
    const hasOtherParts = (removed.type === "shopify" || removed.type === "woocommerce") && streams.length > 1;
    return hasOtherParts ? { ...removed.entry, [removed.part]: false } : [];
  });
  await saveSetting(transaction, "sources", others);
}

async function saveMark(db: StateDb, mark: Mark): Promise<void> {
  await db
    .insertInto("marks")
    .values(mark)
    .onConflict((conflict) => conflict.columns(["kind", "target"]).doUpdateSet({ value: mark.value }))
    .execute();
}

async function deleteMarks(db: StateDb, kind: MarkKind, targets: string[]): Promise<void> {
  await db.deleteFrom("marks").where("kind", "=", kind).where("target", "in", targets).execute();
}

function notFoundError(fault: string): InputError {
  return new InputError("not_found", `${fault} Nothing was changed.`);
}
