// A store that real processes serve, on the real clock, with everything around it that they talk to.

import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { readConfig } from "../../server/config/read.ts";
import { approveRefund, readRefundOffer } from "../../server/desk/refunds/approve.ts";
import { createServices, openResources } from "../../server/setup/services.ts";
import { importSources } from "../../server/sources/import.ts";
import { serve } from "./cli.ts";
import { databaseEnvironment } from "./databases.ts";
import { FOUNDER, paidOrder, SHOPPER } from "./desk.ts";
import { feed, POLICY, PRODUCTS } from "./fixtures.ts";
import { startMailServer } from "./mail.ts";
import { helpfulModel } from "./models.ts";
import { startReceiver } from "./receiver.ts";
import { OPEN_DOORS, shopperAt, tempFolder } from "./shop.ts";
import { startStandIn } from "./stand-in.ts";

const ORDER_COUNT = 60;

/** `shop` is the test's own handle on the same databases, for reading them back. */
export async function openSurroundings({ database = "sqlite", config, claude = helpfulModel } = {}) {
  const [standIn, mail, receiver] = [await startStandIn(claude), await startMailServer(), await startReceiver()];
  const orders = Array.from({ length: ORDER_COUNT }, (_, index) => paidOrder(`#${1001 + index}`));
  const exports = tempFolder({ "feed.json": feed({ products: PRODUCTS, orders }), "policy.md": POLICY });
  const settings = stringify({
    ...OPEN_DOORS,
    store: { name: "Acme", url: "https://shop.example.com", currency: "USD" },
    publicUrl: "https://ask.example.com",
    digest: { to: FOUNDER, at: "00:00" },
    refunds: { webhook: receiver.url },
    sources: [exports],
    ...config,
  });
  const environment = {
    ...(await databaseEnvironment(database)),
    ...standIn.environment,
    ...receiver.environment,
    SMTP_URL: mail.url,
    FLOORWALKER_SECRET: "one secret for every instance",
  };
  const newFolder = () => tempFolder({ "floorwalker.yaml": settings });
  const folder = newFolder();
  const shop = await openResources({
    path: folder,
    config: readConfig(folder),
    environment: { ...environment, FLOORWALKER_LOG: "silent" },
  });
  onTestFinished(() => shop.close());
  await importSources([join(exports)], { folder, hash: shop.hash, now: Date.now() });
  const services = createServices(shop, environment);
  const { desk } = services;

  async function approve(reference, orderId) {
    const offer = await readRefundOffer(desk, orderId);
    expect(await approveRefund(desk, { ...offer, reference, amount: "5" })).toMatchObject({ ok: true });
  }

  return {
    ...{ standIn, mail, receiver, environment, folder, newFolder, shop, services, desk, approve },
    serve: (dir = folder, variables = {}) => serve(["--dir", dir], { ...environment, ...variables }),
    rows: (table) => shop.state.db.selectFrom(table).selectAll().execute(),
  };
}

/** Proves an order and presses the button. Gives the reference only if the server accepted the case. */
export async function openCaseAt(url, address, number) {
  const [{ id: conversation }] = await shopperAt(url, address).ask({ order: { number, email: SHOPPER } });
  const response = await fetch(`${url}/v1/cases`, {
    method: "POST",
    headers: { "content-type": "application/json", "x-forwarded-for": address },
    body: JSON.stringify({ conversation, email: SHOPPER, message: "It came chipped." }),
  });
  return (await response.json()).reference;
}

/** What is spent, plus what is still held. */
export function committedMicros(ledger) {
  return ledger.reduce((sum, call) => sum + (call.outcome === "held" ? call.hold_micros : call.cost_micros), 0);
}
