// A real shop for one test: a folder, the importer, both databases, the HTTP server and, if asked, the stand-in.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { sql } from "kysely";
import { expect, inject, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { readConfig } from "../../server/config/read.ts";
import { buildDigest } from "../../server/digest/digest.ts";
import { createApp } from "../../server/http/app.ts";
import { listen } from "../../server/http/listen.ts";
import { createServices, openResources } from "../../server/setup/services.ts";
import { importSources } from "../../server/sources/import.ts";
import { toStoreDay } from "../../server/time.ts";
import { part } from "../../tools/parts.ts";
import { databaseOf } from "./databases.ts";
import { startModel } from "./embeddings.ts";
import { feed, ORDERS, POLICY, PRODUCTS } from "./fixtures.ts";
import { startStandIn } from "./stand-in.ts";

export function tempFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "floorwalker-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  return Object.entries(files).map(([name, content]) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  });
}

/** Tests pick a visitor with X-Forwarded-For, and are not slowed by the rate limit unless they set one. */
export const OPEN_DOORS = { trustProxy: 1, limits: { messagesPerMinute: 10_000 } };
export const STORE_FILES = { "feed.json": feed({ products: PRODUCTS, orders: ORDERS }), "policy.md": POLICY };

/** No digest goes for a day before this, and migrations are stamped by the real clock. */
export function setInstallTime(db, time = "2020-01-01T00:00:00Z") {
  return sql`UPDATE kysely_migration SET "timestamp" = ${time}`.execute(db);
}

export async function openShop({ files = STORE_FILES, config, claude, database, environment, ...options } = {}) {
  const settings = { store: { url: "https://shop.example.com" }, ...OPEN_DOORS, ...config };
  const folder = options.folder ?? tempFolder({ "floorwalker.yaml": stringify(settings) });
  const standIn = claude && (await startStandIn(claude, options));
  const models = options.hasModel ? { FLOORWALKER_MODELS: inject("models") } : { FLOORWALKER_MODELS: "off" };
  const variables = { ...models, ...(await databaseOf(folder, database)), ...standIn?.environment, ...environment };
  let now = Date.parse(options.now ?? "2026-12-15T12:00:00Z");
  const resources = await openResources(
    { path: folder, config: readConfig(folder), environment: variables },
    () => now,
  );
  const shop = createServices(resources, variables, options.timeoutMs);
  await setInstallTime(shop.state.db, options.installedAt);
  shop.log.level = "silent";
  shop.turnDeps.deadlineMs = options.deadlineMs;
  const server = await listen(createApp(shop), "127.0.0.1", 0);
  onTestFinished(async () => {
    await server.close();
    await shop.close();
    expect(standIn?.refusals ?? [], "requests that the real API would refuse").toEqual([]);
  });

  const importPaths = (paths, flags) => importSources(paths, { folder, hash: shop.hash, now, ...flags });
  async function importFiles(named, flags) {
    const report = await importPaths(writeFiles(join(folder, "exports"), named), flags);
    return report.summaries;
  }
  if (Object.keys(files).length > 0) await importFiles(files);
  if (options.paths) await importPaths(options.paths);
  if (options.hasModel) await startModel(shop, options.isPatient);

  return {
    ...shop,
    ...shopperAt(server.url),
    url: server.url,
    standIn,
    importPaths,
    importFiles,
    shopper: (address) => shopperAt(server.url, address),
    passMinutes(minutes) {
      now += minutes * 60_000;
    },
    digest: (day = toStoreDay(now, shop.config().store.timezone)) => buildDigest(shop, day),
    search: async (query) =>
      (await (await fetch(`${server.url}/v1/products?${new URLSearchParams({ q: query })}`)).json()).products,
    rows: (table) => shop.state.db.selectFrom(table).selectAll().execute(),
  };
}

/** Someone who keeps to one conversation. Every answer is checked against the contract on the way. */
export function shopperAt(url, address = "192.0.2.1") {
  let conversation: string | undefined;
  const post = (body, init) =>
    fetch(`${url}/v1/ask`, {
      method: "POST",
      headers: { "content-type": "application/json", "x-forwarded-for": address },
      body: JSON.stringify({ conversation, ...body }),
      ...init,
    });
  async function ask(messageOrBody, extra) {
    const response = await post({
      ...(typeof messageOrBody === "string" ? { message: messageOrBody } : messageOrBody),
      ...extra,
    });
    expect(response.status).toBe(200);
    const parts = partsIn(await response.text()).filter(({ type }) => type !== "status");
    expect([parts[0].type, parts.at(-1).type]).toEqual(["conversation", "done"]);
    expect(parts.length, "no turn is empty").toBeGreaterThan(2);
    expect(kindsOf(parts)).not.toContain("failed");
    conversation = parts[0].id;
    return parts;
  }
  const transcript = async () =>
    (await fetch(`${url}/v1/conversation`, { headers: { authorization: `Bearer ${conversation}` } })).json();
  return { post, ask, transcript };
}

/** The last answer of a new conversation. */
export async function lastAnswer(shop, messages, extra) {
  const shopper = shop.shopper("192.0.2.9");
  const answers = [];
  for (const message of messages) answers.push(await shopper.ask(message, extra));
  return answers.at(-1);
}

function partsIn(events) {
  return [...events.matchAll(/^data: (.*)$/gm)].map(([, data]) => part.parse(JSON.parse(data)));
}

/** What the shopper saw, in order: each part's type, or a notice's code. A line that only introduces cards is left out. */
export function kindsOf(parts) {
  const kinds = parts.slice(1, -1).map(({ type, code }) => code ?? type);
  return kinds.filter((kind) => !["found", "listing", "compared"].includes(kind));
}

export function leadOf(parts) {
  return parts[1].code;
}

export function modeOf(parts) {
  return parts.at(-1).mode;
}

export function partOf(parts, type) {
  return parts.findLast((shown) => shown.type === type);
}

export function cardsOf(parts) {
  return partOf(parts, "products")?.products ?? [];
}

export function idsOf(cards) {
  return cards.map(({ id }) => id);
}
