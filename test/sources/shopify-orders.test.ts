import { expect, test } from "vitest";
import { openShop, partOf } from "../support/shop.ts";

const HEADER =
  "Name,Email,Financial Status,Fulfillment Status,Total,Created at,Lineitem quantity,Lineitem name,Billing Name,Shipping Street,Shipping Phone,Cancelled at,Payment Reference";

function row({ number = "#1", email = "a@example.com", paid = "paid", sent = "unfulfilled", ...rest }) {
  const { at = "2026-12-01 09:50:26 +0200", quantity = 1, item = "Mug", phone = "", cancelled = "" } = rest;
  return [
    number,
    email,
    paid,
    sent,
    "12.50",
    at,
    quantity,
    item,
    "Customer One",
    "1 Example Street",
    phone,
    cancelled,
    "ch_123",
  ].join(",");
}

const csv = (...rows) => ({ "orders.csv": [HEADER, ...rows.map(row)].join("\n") });
const orderOf = async (shop, number, contact = { email: "a@example.com" }) =>
  partOf(await shop.ask({ order: { number, ...contact } }), "order")?.order;

test("rows with one number are one order, whichever of them has the status", async () => {
  const shop = await openShop({ files: {} });
  const second = { paid: "", sent: "", quantity: 3, item: "Pen" };

  const summaries = await shop.importFiles(csv(second, { number: "#2", email: "" }, { sent: "fulfilled" }));

  expect(summaries).toMatchObject([{ kind: "orders", orders: 2, unprovable: 1, warnings: [] }]);
  expect(await orderOf(shop, "1")).toMatchObject({
    number: "#1",
    status: "shipped",
    placedAt: "2026-12-01T07:50:26.000Z",
    items: [
      { title: "Pen", quantity: 3 },
      { title: "Mug", quantity: 1 },
    ],
    shipments: [],
  });
});

test.each([
  ["processing", {}],
  ["pending", { paid: "pending" }],
  ["shipped", { paid: "partially_refunded", sent: "Fulfilled" }],
  ["partly_shipped", { sent: "partial" }],
  ["on_hold", { sent: "on hold" }],
  ["refunded", { paid: "refunded", sent: "fulfilled" }],
  ["cancelled", { sent: "fulfilled", cancelled: "2026-12-02 10:00:00 +0200" }],
  ["other", { sent: "request_declined" }],
])("the status is %s for %j", async (status, fields) => {
  expect(await orderOf(await openShop({ files: csv(fields) }), "1")).toMatchObject({ status });
});

test("an order with no email is proved by its phone, and neither is stored, nor a name or address", async () => {
  const shop = await openShop({ files: csv({ email: "", phone: "'+12025550101" }, { number: "#2" }) });
  expect(await orderOf(shop, "1", { phone: "202 555 0101" })).toBeDefined();
  const stored = JSON.stringify(["orders", "order_contacts"].map((table) => shop.store.all(`SELECT * FROM ${table}`)));
  expect(stored).not.toMatch(/example\.com|5550101|Customer One|Example Street|ch_123/);
});

test.each([
  ["12/1/2026 9:50", "12/25/2026", "2026-12-01"],
  ["12/1/26", "25/12/26", "2026-01-12"],
  ["01.12.2026 09:50", "", "2026-12-01"],
  ["1-Dec-26", "", "2026-12-01"],
])("the date %s, beside %j, is %s", async (at, other, placedAt) => {
  expect(await orderOf(await openShop({ files: csv({ at }, { number: "#2", at: other }) }), "1")).toMatchObject({
    placedAt,
  });
});

test.each([
  [{ at: "01/02/2026" }, "could have the day or the month first"],
  [{ at: "2026-02-30" }, "is not a date"],
  [{ quantity: "two" }, 'the item quantity "two" is not a whole number'],
])("the bad row %j is skipped, and the earlier order stays", async (fault, cause) => {
  const shop = await openShop({ files: csv({}) });

  const [{ warnings }] = await shop.importFiles(csv({ sent: "fulfilled", ...fault }, { number: "#2" }));

  expect(warnings).toEqual([expect.stringMatching(new RegExp(`orders.csv, row 2 was skipped: .*${cause}`))]);
  expect(await orderOf(shop, "1")).toMatchObject({ status: "processing", items: [{ title: "Mug" }] });
});

test("a later export updates an order and its contact, and never drops one for being absent", async () => {
  const shop = await openShop({ files: csv({}, { number: "#2" }) });

  await shop.importFiles(csv({ sent: "fulfilled", email: "b@example.com" }), { replace: true });

  expect(await orderOf(shop, "1")).toBeUndefined();
  expect(await orderOf(shop, "1", { email: "b@example.com" })).toMatchObject({ status: "shipped" });
  expect(await orderOf(shop, "2")).toBeDefined();
});

test("an export whose contact columns were deleted updates an order, and its shopper can still prove it", async () => {
  const shop = await openShop({ files: csv({}) });

  await shop.importFiles({
    "later.csv":
      "Name,Financial Status,Fulfillment Status,Total,Lineitem quantity,Lineitem name\n#1,paid,fulfilled,12.50,1,Mug",
  });

  expect(await orderOf(shop, "1")).toMatchObject({ status: "shipped" });
});
