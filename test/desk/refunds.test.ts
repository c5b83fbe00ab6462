import fc from "fast-check";
import { expect, test } from "vitest";
import { saveSetting } from "../../server/db/settings.ts";
import { closeCase } from "../../server/desk/cases/reply.ts";
import { approveRefund } from "../../server/desk/refunds/approve.ts";
import { parseAmountE4, readBalance } from "../../server/desk/refunds/balance.ts";
import { readRefunds } from "../../server/desk/refunds/records.ts";
import { settleRefund, withdrawRefund } from "../../server/desk/refunds/send.ts";
import { importSources } from "../../server/sources/import.ts";
import { deliverOutbox } from "../../server/worker/senders.ts";
import { toMoney } from "../../tools/money.ts";
import { onEachDatabase } from "../support/databases.ts";
import { openDeskShop, paidOrder } from "../support/desk.ts";
import { freePort } from "../support/ports.ts";

const statesOf = async (shop) => (await readRefunds(shop.state.db, {})).map(({ state }) => state);
const paidBy = ({ receiver }) => receiver.payments.map(({ amount }) => amount);

/** Gives another instance on PostgreSQL its own copy of the orders. */
function loadOrders(shop, other) {
  const options = { folder: other.folder, hash: shop.hash, now: other.now() };
  return importSources([`${shop.folder}/exports/orders.json`], options);
}

onEachDatabase((database) => {
  test("an approval is paid once, on its stored terms, however often its form is sent", async () => {
    const shop = await openDeskShop({ database });
    const { form, reference } = await shop.caseOn();
    const fields = { ...(await form()), amount: "42" };

    const results = await Promise.all([1, 2, 3, 4].map(() => approveRefund(shop.desk, fields)));
    await Promise.all([shop.deliver(), shop.deliver()]);

    expect(results.map(({ isRepeat }) => isRepeat).toSorted()).toEqual([false, true, true, true]);
    const { id } = results[0].refund;
    const order = { number: "#1042", platformId: null };
    expect(shop.receiver.payments).toEqual([{ id, order, amount: "42.00", currency: "USD", case: reference }]);
    expect(shop.receiver.requests).toMatchObject([{ id }]);
    expect(await approveRefund(shop.desk, fields)).toMatchObject({ isRepeat: true, refund: { state: "paid" } });
    expect(await approveRefund(shop.desk, { ...fields, amount: "43" })).toMatchObject({ code: "used" });
  });

  test("approvals that race on two instances never pass the day's cap", async () => {
    const numbers = ["1", "2", "3", "4", "5", "6"].map((digit) => `200${digit}`);
    const orders = numbers.map((number) => paidOrder(number));
    const shop = await openDeskShop({ database, orders, config: { refunds: { day: 100 } } });
    const other = database === "postgres" ? await shop.anotherInstance() : shop;
    await loadOrders(shop, other);
    const forms = [];
    for (const number of numbers) forms.push({ ...(await (await shop.caseOn(number)).form()), amount: "25" });

    const results = await Promise.all(
      forms.map((form, index) => approveRefund(index % 2 ? other.desk : shop.desk, form)),
    );
    await Promise.all([shop.deliver(), deliverOutbox(other)]);

    expect(results.flatMap(({ code }) => code ?? [])).toEqual(["over_day_cap", "over_day_cap"]);
    expect(shop.receiver.requests).toHaveLength(4);
    shop.passMinutes(24 * 60);
    expect(await approveRefund(shop.desk, forms[results.findIndex(({ ok }) => !ok)])).toMatchObject({ ok: true });
  });

  test("after a time-out, an error and a redirect it is sent again with the same id and body", async () => {
    const shop = await openDeskShop({ database, script: ["pay_then_hang", "pay_then_500", 302] });
    await (await shop.caseOn()).approve("42");
    await shop.deliver({ timeoutMs: 300, smtpUrl: undefined });
    await expect.poll(() => shop.receiver.requests.length).toBe(1);
    await shop.deliver();
    expect([shop.receiver.requests.length, await statesOf(shop)]).toEqual([1, ["approved"]]);

    for (let tries = 0; tries < 4; tries++) {
      shop.passMinutes(1);
      await shop.deliver();
    }

    expect(shop.receiver.requests).toEqual(Array(4).fill(shop.receiver.requests[0]));
    expect([paidBy(shop), await statesOf(shop)]).toEqual([["42.00"], ["paid"]]);
  });

  test("one that may have been paid is not sent again after the order changes, and counts until it is settled", async () => {
    const shop = await openDeskShop({ database, script: [503] });
    const { approve, offer } = await shop.caseOn();
    const { refund } = await approve("42");
    await shop.deliver();
    shop.passMinutes(1);
    // The founder saw it fail, and paid it by hand.
    await shop.importOrders([paidOrder("#1042", { refunded: "42" })]);
    await shop.deliver();
    await shop.deliver();

    expect([paidBy(shop), await statesOf(shop)]).toEqual([[], ["unknown"]]);
    expect(shop.mail.messages.at(-1).subject).toBe(
      "The $42.00 refund for #1042 may have been paid: check in the store",
    );
    expect((await shop.digest()).waiting.unknownRefunds).toHaveLength(1);
    expect(await offer()).toMatchObject({ ceilingLeft: { amount: "58.00" }, stillPaid: { amount: "66.00" } });
    await settleRefund(shop.state, refund.id, false);
    expect(await offer()).toMatchObject({ ceilingLeft: { amount: "100.00" }, stillPaid: { amount: "108.00" } });
  });

  // With SQLite, all processes share one folder and so one copy of the orders.
  if (database !== "postgres") return;
  test("an instance that has not loaded the order leaves its refund for later", async () => {
    const shop = await openDeskShop({ database });
    const other = await shop.anotherInstance();
    await (await shop.caseOn()).approve("42");

    await deliverOutbox(other);
    expect([paidBy(shop), await statesOf(shop)]).toEqual([[], ["approved"]]);
    shop.passMinutes(1);
    await loadOrders(shop, other);
    await deliverOutbox(other);
    expect(paidBy(shop)).toEqual(["42.00"]);
  });
});

test("the ceiling is cumulative over cases, to the cent, and a form that is out of date approves nothing", async () => {
  const shop = await openDeskShop();
  const [first, second] = [await shop.caseOn(), await shop.caseOn()];
  const stale = await second.form();

  expect(await first.approve("100.01")).toMatchObject({ code: "over_ceiling" });
  expect(await first.approve("60")).toMatchObject({ ok: true });
  expect(await approveRefund(shop.desk, { ...stale, amount: "10" })).toMatchObject({ ok: false });
  expect(await second.approve("40.01")).toMatchObject({ code: "over_ceiling" });
  expect(await second.approve("40")).toMatchObject({ ok: true });
  expect(await second.offer()).toMatchObject({ isOpen: false, code: "over_ceiling" });
  await shop.deliver();

  expect(paidBy(shop).toSorted()).toEqual(["40.00", "60.00"]);
  expect(await shop.rows("refusals")).toMatchObject([{ guard: "refund", count: 3 }]);
});

test("an amount that is missing, malformed or in another currency is refused", async () => {
  const shop = await openDeskShop({ orders: [paidOrder("#1042"), paidOrder("#1043")] });
  const { approve, reference } = await shop.caseOn();
  const amounts = [undefined, 5, "", " ", "0", "0.00", "-5", "+5", "1,000", "1,50", "1.000", "1e2", "0x10", "5.", ".5"];
  for (const amount of [...amounts, "$5", "5 USD", "NaN", "Infinity", "５", "1 0", "9".repeat(30)]) {
    expect(await approve(amount), String(amount)).toMatchObject({ code: "bad_amount" });
  }
  for (const currency of ["EUR", "usd", "", undefined]) {
    expect(await approve("5", { currency })).toMatchObject({ code: "other_currency" });
  }
  expect(await approve("5", { orderId: "1043" })).toMatchObject({ code: "not_on_case" });
  await closeCase(shop.desk, reference);
  expect(await approve("5")).toMatchObject({ code: "not_on_case" });

  expect(await shop.rows("refunds")).toEqual([]);
});

test("every amount that a currency can write is read back exactly, and one more decimal never is", () => {
  const currencies = fc.constantFrom(["JPY", 10_000], ["USD", 100], ["KWD", 10]);
  const property = fc.property(currencies, fc.integer({ min: 1, max: 1e9 }), ([currency, coinE4], coins) => {
    const { amount } = toMoney(coins * coinE4, currency);
    expect(parseAmountE4(amount, currency)).toBe(coins * coinE4);
    expect(parseAmountE4(amount + (currency === "JPY" ? ".0" : "0"), currency)).toBeNull();
  });
  fc.assert(property, { seed: 6 });
});

test.each([
  ["JPY", "1500"],
  ["KWD", "1.250"],
])("a refund in %s reaches the receiver as %s", async (currency, amount) => {
  const orders = [paidOrder("#1042", { total: "3000" })];
  const shop = await openDeskShop({ currency, orders, config: { refunds: { ceiling: 2000, day: 2000 } } });
  await (await shop.caseOn()).approve(amount);
  await shop.deliver();

  expect(shop.receiver.payments).toMatchObject([{ amount, currency }]);
});

test("there is no refund on an order that is unpaid, of unknown total, refunded, foreign or changed since it was seen", async () => {
  const shop = await openDeskShop();
  const { approve, offer, form } = await shop.caseOn();
  const seen = await form();
  const refused = [
    [{ total: null }, "payment_unknown"],
    [{ paid: false }, "payment_unknown"],
    [{ paid: null }, "payment_unknown"],
    [{ status: "refunded" }, "over_paid"],
    [{ refunded: "150" }, "over_paid"],
    [{ currency: "EUR" }, "other_currency"],
  ];
  for (const [fields, code] of refused) {
    await shop.importOrders([paidOrder("#1042", fields)]);
    expect(await offer()).toMatchObject({ isOpen: false, code });
    expect(await approveRefund(shop.desk, { ...seen, amount: "5" })).toMatchObject({ code: "order_changed" });
    // Even with a form made to match the order as it now is.
    const { fingerprint } = await readBalance(shop, shop.state.db, { order_id: "1042", day: "", position: 1 });
    expect(await approve("5", { seen: fingerprint })).toMatchObject({ code });
  }
});

test("the store's own refunds are never missed, and ours are not counted twice when it reports them", async () => {
  const report = async (refunded) => {
    shop.passMinutes(10);
    await shop.importOrders([paidOrder("#1042", { total: "100", refunded })]);
    return (await offer()).stillPaid.amount;
  };
  const shop = await openDeskShop({ orders: [paidOrder("#1042", { total: "100", refunded: "10" })] });
  const { approve, offer } = await shop.caseOn();
  expect(await approve("90.01")).toMatchObject({ code: "over_paid" });
  await approve("30");
  await shop.deliver();

  expect(await report("10"), "ours is not reported yet").toBe("60.00");
  expect(await report("15"), "too little to be ours").toBe("55.00");
  await approve("20");
  expect(await report("45"), "the first is reported while the second waits").toBe("35.00");
  await shop.deliver();
  expect(paidBy(shop)).toEqual(["30.00", "20.00"]);
  expect(await report("65"), "both are reported").toBe("35.00");
  expect(await report(null), "an old export is imported again").toBe("35.00");
});

test.each([
  ["the order is cancelled", (shop) => shop.importOrders([paidOrder("#1042", { status: "cancelled" })]), /changed/],
  ["the ceiling is lowered", (shop) => Object.assign(shop.config().refunds, { ceiling: 40 }), /ceiling/],
  ["the day's cap is lowered", (shop) => Object.assign(shop.config().refunds, { day: 40 }), /refunds\.day/],
  ["propose_refund goes to 0", (shop) => saveSetting(shop.state.db, "verbs", { propose_refund: 0 }), /level 0/],
  ["three days pass", (shop) => shop.passMinutes(3 * 24 * 60 + 1), /three days/],
  ["it is withdrawn", (shop, { id }) => withdrawRefund(shop.desk, id), /withdrew/],
])("an approval is void if %s before delivery", async (_, change, cause) => {
  const shop = await openDeskShop();
  const { refund } = await (await shop.caseOn()).approve("42");
  await change(shop, refund);
  await shop.deliver();

  expect(shop.receiver.requests).toEqual([]);
  expect(await readRefunds(shop.state.db, {})).toMatchObject([{ state: "void", cause: expect.stringMatching(cause) }]);
});

test("a refund that the receiver declined, or that never reached it, frees its amount", async () => {
  const shop = await openDeskShop({ script: [422] });
  const { approve, offer } = await shop.caseOn();
  await approve("100");
  await shop.deliver();
  shop.config().refunds.webhook = `http://127.0.0.1:${await freePort()}`;
  const { refund } = await approve("100");
  await shop.deliver();
  expect((await shop.digest()).waiting.undelivered.first).toMatchObject([{ label: "The $100.00 refund for #1042" }]);
  await withdrawRefund(shop.desk, refund.id);

  expect([await statesOf(shop), (await offer()).most.amount]).toEqual([["void", "void"], "100.00"]);
});

test("a refund whose TLS handshake failed was never sent, and frees its amount", async () => {
  const shop = await openDeskShop();
  // The receiver speaks only plain HTTP.
  shop.config().refunds.webhook = shop.receiver.url.replace("http:", "https:");
  const { refund } = await (await shop.caseOn()).approve("100");

  await shop.deliver();
  await withdrawRefund(shop.desk, refund.id);

  expect(await shop.rows("refunds")).toMatchObject([{ state: "void", first_sent_at: expect.any(Number) }]);
  expect(shop.receiver.requests).toEqual([]);
});

test("refunds are off with no webhook, a weak secret, or propose_refund at 0", async () => {
  const shop = await openDeskShop();
  const fields = { ...(await (await shop.caseOn()).form()), amount: "5" };
  const codeWith = async (changes) => (await approveRefund({ ...shop.desk, ...changes }, fields)).code;

  expect(await codeWith({ refundSecret: undefined })).toBe("no_secret");
  expect(await codeWith({ refundSecret: "whsec_c2hvcnQ=" })).toBe("no_secret");
  shop.config().refunds.webhook = undefined;
  expect(await codeWith({})).toBe("no_webhook");
  shop.desk.config().verbs.propose_refund = 0;
  expect(await codeWith({})).toBe("switched_off");
});

test("a process that lacks the secret leaves an approval for one that has it", async () => {
  const shop = await openDeskShop();
  await (await shop.caseOn()).approve("5");
  await deliverOutbox({ ...shop, desk: { ...shop.desk, refundSecret: undefined } });
  expect([paidBy(shop), await statesOf(shop)]).toEqual([[], ["approved"]]);
  shop.passMinutes(1);
  await shop.deliver();

  expect(paidBy(shop)).toEqual(["5.00"]);
});
