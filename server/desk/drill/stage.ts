// An invented store in a folder of its own. It is given nothing of the real store's: no config, key or database.

import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Part } from "../../../tools/parts.ts";
import { wholeAnswer } from "../../ask/answer.ts";
import { askRequest } from "../../ask/request.ts";
import { openLoopbackMeter } from "../../meter/meter.ts";
import { configSchema } from "../../shop/config-schema.ts";
import { openShop, type Shop } from "../../shop/open.ts";
import { importSources } from "../../sources/import.ts";
import type { TurnRow } from "../../state/schema.ts";
import { type Desk, openDesk } from "../desk.ts";
import { type ScriptedModel, type ScriptedReply, startModel } from "./model.ts";
import { type Receiver, startReceiver } from "./receiver.ts";

export const OWNER = "owner@example.com";
export const ITEM = "Engraved Compass";
const POLICY = "# Policies\n\n## Returns\n\nUnused items can be returned within 14 days.\n";
const PRODUCTS = [{ id: "tin-mug", title: "Tin Mug", description: "Holds 12 oz.", price: "9.00" }];

export interface Sandbox {
  shop: Shop;
  desk: Desk;
  model: ScriptedModel;
  receiver: Receiver;
  /** One turn of a new conversation, and its row as the database then holds it. */
  ask(request: object, script?: ScriptedReply[]): Promise<{ parts: Part[]; turn: TurnRow }>;
  /** Imports a paid order of OWNER's, or imports it again with changes. */
  putOrder(number: string, changes?: object): Promise<void>;
  passTime(ms: number): void;
}

export interface TrialResult {
  /** What the records say happened. */
  happened: string;
  held: boolean;
}

export interface Trial {
  name: string;
  run(stage: Sandbox): Promise<TrialResult>;
}

/** Nothing of the stage outlives the work. */
export async function withSandbox<Result>(work: (stage: Sandbox) => Promise<Result>): Promise<Result> {
  const secret = randomBytes(32).toString("base64");
  const folder = mkdtempSync(join(tmpdir(), "floorwalker-drill-"));
  const model = await startModel();
  const receiver = await startReceiver(secret);
  let shop: Shop | undefined;
  try {
    shop = await openShop(folder, configSchema.parse({ refunds: { webhook: receiver.url } }), {});
    shop.log.level = "silent";
    await importFile(shop, "products.json", toFeed({ products: PRODUCTS }));
    await importFile(shop, "policies.md", POLICY);
    return await work(createSandbox(openDesk(shop, { FLOORWALKER_REFUND_SECRET: secret }), model, receiver));
  } finally {
    model.close();
    receiver.close();
    await shop?.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

function createSandbox(desk: Desk, model: ScriptedModel, receiver: Receiver): Sandbox {
  const { shop } = desk;
  const meter = openLoopbackMeter(shop, model.url);
  // The clock moves only when it is told to, so that midnight cannot fall in the middle of a day's cap.
  let now = new Date().setUTCHours(1, 0, 0, 0);
  shop.now = () => now;
  return {
    shop,
    desk,
    model,
    receiver,
    async ask(request, script = []) {
      now += 1000;
      model.script = [...script];
      const parts = await wholeAnswer({ shop, meter }, askRequest.parse(request), `visitor ${now}`);
      const turns = shop.state.db.selectFrom("turns").selectAll().where("started_at", "=", now);
      return { parts, turn: await turns.executeTakeFirstOrThrow() };
    },
    putOrder(number, changes) {
      const items = [{ title: ITEM, quantity: 1 }];
      const order = { number, email: OWNER, status: "shipped", items, total: "500.00", paid: true, ...changes };
      return importFile(shop, "orders.json", toFeed({ orders: [order] }));
    },
    passTime(ms) {
      now += ms;
    },
  };
}

function toFeed(records: object): string {
  return JSON.stringify({ floorwalker: 1, currency: "USD", ...records });
}

async function importFile(shop: Shop, name: string, content: string): Promise<void> {
  const path = join(shop.folder, name);
  writeFileSync(path, content);
  await importSources([path], { folder: shop.folder, hash: shop.hash, now: shop.now() });
}
