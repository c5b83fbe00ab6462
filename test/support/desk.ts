// A shop with a mail server, a refund receiver and paid orders.

import { expect, onTestFinished } from "vitest";
import { readConfig } from "../../server/config/read.ts";
import { approveRefund, readRefundOffer } from "../../server/desk/refunds/approve.ts";
import { createServices, openResources } from "../../server/setup/services.ts";
import { deliverOutbox } from "../../server/worker/senders.ts";
import { feed, POLICY, PRODUCTS } from "./fixtures.ts";
import { startMailServer } from "./mail.ts";
import { startReceiver } from "./receiver.ts";
import { openShop, tempFolder } from "./shop.ts";

export const FOUNDER = "founder@example.com";
export const SHOPPER = "shopper@example.com";

export function paidOrder(number, fields) {
  const items = [{ title: "Harbor Mug", quantity: 2 }];
  const placedAt = "2026-12-10T15:00:00Z";
  return { number, email: SHOPPER, status: "shipped", placedAt, items, total: "150", paid: true, ...fields };
}

export async function openDeskShop({
  orders = [paidOrder("#1042")],
  currency = "USD",
  config,
  script,
  ...options
} = {}) {
  const mail = await startMailServer();
  const receiver = await startReceiver(script);
  const shop = await openShop({
    files: {
      "feed.json": feed({ products: PRODUCTS }),
      "orders.json": feed({ currency, orders }),
      "policy.md": POLICY,
    },
    ...options,
    config: {
      store: { name: "Acme", url: "https://shop.example.com", currency },
      publicUrl: "https://ask.example.com",
      digest: { to: FOUNDER },
      ...config,
      refunds: { webhook: receiver.url, ...config?.refunds },
    },
    environment: { SMTP_URL: mail.url, ...receiver.environment, ...options.environment },
  });
  const { desk } = shop;
  let visitors = 0;

  function postCase(body, address = "192.0.2.1") {
    return fetch(`${shop.url}/v1/cases`, {
      method: "POST",
      headers: { "content-type": "application/json", "x-forwarded-for": address },
      body: JSON.stringify({ email: SHOPPER, message: "The mug came chipped.", ...body }),
    });
  }

  /** A new visitor asks these, and then presses the button. */
  async function openCase(requests = ["hello"], body = {}) {
    const address = `198.51.100.${++visitors}`;
    const shopper = shop.shopper(address);
    let conversation = "";
    for (const request of requests) conversation = (await shopper.ask(request))[0].id;
    const response = await postCase({ conversation, ...body }, address);
    expect(response.status).toBe(200);
    return { ...(await response.json()), conversation, shopper };
  }

  /** A case on a proven order, with the founder's refund form. */
  async function caseOn(number = "1042") {
    const opened = await openCase([{ order: { number, email: SHOPPER } }]);
    const offer = () => readRefundOffer(desk, number);
    const form = async () => ({ orderId: number, seen: "", currency, ...(await offer()), reference: opened.reference });
    const approve = async (amount, fields) => approveRefund(desk, { ...(await form()), amount, ...fields });
    return { ...opened, offer, form, approve };
  }

  /** Another process on the same state: in a folder of its own with PostgreSQL, and in the same one with SQLite. */
  async function anotherInstance() {
    const { environment } = shop;
    const folder = environment.DATABASE_URL ? tempFolder() : shop.folder;
    const other = await openResources({ path: folder, config: readConfig(shop.folder), environment }, shop.now);
    other.log.level = "silent";
    onTestFinished(() => other.close());
    return createServices({ ...other, hash: shop.hash }, environment);
  }

  /** `changes` are to the outbox, for this delivery only. */
  function deliver(changes) {
    const outbox = { ...shop.outbox, ...changes };
    return deliverOutbox({ ...shop, desk: { ...desk, outbox } });
  }

  return {
    ...shop,
    mail,
    receiver,
    postCase,
    openCase,
    caseOn,
    anotherInstance,
    deliver,
    importOrders: (changed) => shop.importFiles({ "orders.json": feed({ currency, orders: changed }) }),
  };
}
