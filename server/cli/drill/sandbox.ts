// An invented store in a folder of its own. It is given nothing of the real store's: no config, key or database.

import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Part } from "../../../tools/parts.ts";
import { askRequest } from "../../ask/request.ts";
import { collectTurn } from "../../ask/turn.ts";
import { configSchema } from "../../config/schema.ts";
import type { TurnRow } from "../../db/state-tables/conversations.ts";
import { openLoopbackMeter } from "../../meter/meter.ts";
import { createServices, openResources, type Resources, type Services, withTempFolder } from "../../setup/services.ts";
import { importSources } from "../../sources/import.ts";
import { type Receiver, type ScriptedModel, type ScriptedReply, startModel, startReceiver } from "./stand-ins.ts";

export const OWNER = "owner@example.com";
export const ITEM = "Engraved Compass";
const POLICY = "# Policies\n\n## Returns\n\nUnused items can be returned within 14 days.\n";
const PRODUCTS = [{ id: "tin-mug", title: "Tin Mug", description: "Holds 12 oz.", price: "9.00" }];

export interface Sandbox {
  services: Services;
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
  run(sandbox: Sandbox): Promise<TrialResult>;
}

/** Nothing of the sandbox outlives the work. */
export function withSandbox<Result>(work: (sandbox: Sandbox) => Promise<Result>): Promise<Result> {
  return withTempFolder(async (path) => {
    const secret = randomBytes(32).toString("base64");
    const model = await startModel();
    const receiver = await startReceiver(secret);
    const config = configSchema.parse({ refunds: { webhook: receiver.url } });
    const environment = { FLOORWALKER_LOG: "silent", FLOORWALKER_REFUND_SECRET: secret };
    // The clock moves only when it is told to, so that midnight cannot fall in the middle of a day's cap.
    const clock = { now: new Date().setUTCHours(1, 0, 0, 0) };
    let resources: Resources | undefined;
    try {
      resources = await openResources({ path, config, environment }, () => clock.now);
      await importFile(resources, "products.json", toFeed({ products: PRODUCTS }));
      await importFile(resources, "policies.md", POLICY);
      return await work(createSandbox(createServices(resources, environment), clock, model, receiver));
    } finally {
      model.close();
      receiver.close();
      await resources?.close();
    }
  });
}

function createSandbox(services: Services, clock: { now: number }, model: ScriptedModel, receiver: Receiver): Sandbox {
  const turnDeps = { ...services.turnDeps, meter: openLoopbackMeter(services, model.url) };
  return {
    services,
    model,
    receiver,
    async ask(request, script = []) {
      clock.now += 1000;
      model.script = [...script];
      const parts = await collectTurn(turnDeps, askRequest.parse(request), { id: `visitor ${clock.now}` });
      const turns = services.state.db.selectFrom("turns").selectAll().where("started_at", "=", clock.now);
      return { parts, turn: await turns.executeTakeFirstOrThrow() };
    },
    putOrder(number, changes) {
      const items = [{ title: ITEM, quantity: 1 }];
      const order = { number, email: OWNER, status: "shipped", items, total: "500.00", paid: true, ...changes };
      return importFile(services, "orders.json", toFeed({ orders: [order] }));
    },
    passTime(ms) {
      clock.now += ms;
    },
  };
}

function toFeed(records: object): string {
  return JSON.stringify({ floorwalker: 1, currency: "USD", ...records });
}

async function importFile({ folder, hash, now }: Resources, name: string, content: string): Promise<void> {
  const path = join(folder, name);
  writeFileSync(path, content);
  await importSources([path], { folder, hash, now: now() });
}
