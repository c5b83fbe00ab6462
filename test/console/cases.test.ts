import { expect, test } from "vitest";
import { readRefundOffer } from "../../server/desk/refunds/approve.ts";
import { onEachDatabase } from "../support/databases.ts";
import { openDeskShop, paidOrder, SHOPPER } from "../support/desk.ts";
import { changesIn, signIn } from "./founder.ts";

async function founderOnCase(options) {
  const shop = await openDeskShop(options);
  const { reference, shopper } = await shop.caseOn();
  const founder = await signIn(shop);
  const path = `/cases/${reference}`;
  const review = (amount) => founder.page(`${path}?${new URLSearchParams({ order: "1042", amount })}`);
  const approve = ({ fields }, changes) => founder.submit(`${path}/refund`, { ...fields, ...changes });
  return { shop, founder, shopper, reference, path, review, approve };
}

onEachDatabase((database) => {
  test("a form that is sent twice at once approves, logs and pays once", async () => {
    const { shop, founder, reference, path, review, approve } = await founderOnCase({ database });
    const form = await review("42");
    expect(form.buttons).toContain("Approve $42.00 refund for #1042");

    await Promise.all([approve(form), approve(form)]);
    await shop.deliver();

    expect(shop.receiver.requests).toHaveLength(1);
    expect(await changesIn(shop)).toEqual([`Approved a $42.00 refund for order 1042, on case ${reference}.`]);
    expect((await founder.page(path)).text).toMatch(/Paid · \$42\.00.*At most \$58\.00/);
  });
});

test("an amount that cannot be approved gets no button, and is refused if it is posted anyway", async () => {
  const { shop, review, approve } = await founderOnCase();
  const form = await review("100");

  for (const amount of ["100.01", "0", "-5", "1,000", "€42", "4$2", "", "ten"]) {
    expect((await review(amount)).buttons.join(), amount).not.toContain("Approve");
    expect(await approve(form, { amount }), amount).toMatchObject({
      status: 400,
      text: expect.stringContaining("Nothing was approved"),
    });
  }
  expect((await approve(form, { currency: "EUR" })).status).toBe(400);
  await shop.importOrders([paidOrder("#1042", { total: "120" })]);
  expect((await approve(form)).text).toContain("changed after you saw it");

  expect([await shop.rows("refunds"), await changesIn(shop)]).toEqual([[], []]);
});

test.each([
  ["USD", ["$42", " 42 usd", "$ 42.00", "42,00", "＄４２"], "$42.00"],
  ["CAD", ["$42", "CA$42", "CAD 42"], "CA$42.00"],
  ["EUR", ["42,5 €", "€42.50"], "€42.50"],
])("an amount in %s may be written as %j", async (currency, amounts, shown) => {
  const { review } = await founderOnCase({ currency });
  for (const amount of amounts)
    expect((await review(amount)).buttons, amount).toContain(`Approve ${shown} refund for #1042`);
});

test("a refused amount keeps the typed reply, and a sent reply keeps the typed amount", async () => {
  const { founder, path } = await founderOnCase();

  const reviewed = await founder.submit(`${path}/review`, {
    text: "Sorry about that.",
    order: "1042",
    "amount:1042": "lots",
  });
  const replied = await founder.submit(`${path}/reply`, { text: "Sorry about that.", "amount:1042": "12" });

  expect(reviewed.html).toMatch(/Write an amount in USD.*Sorry about that\.<\/textarea>/s);
  expect([reviewed.fields["amount:1042"], replied.fields["amount:1042"]]).toEqual(["lots", "12"]);
  expect(replied.html).not.toContain("that.</textarea>");
});

test("a reply reaches the shopper once, and the log holds neither its words nor their address", async () => {
  const { shop, founder, shopper, reference, path } = await founderOnCase();

  expect((await founder.submit(`${path}/reply`, { text: " " })).text).toContain("The reply is empty");
  await founder.post(`${path}/reply`, { text: "A new mug is on its way." });
  await founder.post(`${path}/reply`, { text: "A new mug is on its way.", close: "yes" });
  await shop.deliver();

  expect(shop.mail.messages.filter(({ recipients }) => recipients.includes(SHOPPER))).toHaveLength(1);
  expect((await shopper.transcript()).turns.at(-1).parts[0]).toMatchObject({ type: "reply" });
  expect((await changesIn(shop)).sort()).toEqual([`Closed case ${reference}.`, `Replied on case ${reference}.`]);
  expect((await founder.page("/cases?show=closed")).text).toContain(reference);
  expect((await founder.submit(`${path}/reply`, { text: "One more thing." })).text).toMatch(/closed.*One more thing/);
});

test("a refund that was not confirmed can be withdrawn, and then settled by the founder's word", async () => {
  const { shop, founder, review, approve } = await founderOnCase({ script: ["pay_then_500"] });
  await approve(await review("10"));
  await shop.deliver();
  const [{ id }] = await shop.rows("refunds");

  expect((await founder.submit("/refunds/withdraw", { id })).text).toContain("May have been paid");
  expect((await founder.page("/outbox")).buttons).toContain("Record $10.00 as paid");
  await founder.post("/refunds/settle", { id, paid: "yes" });

  expect(await shop.rows("refunds")).toMatchObject([{ state: "paid" }]);
  expect((await founder.post("/refunds/withdraw", { id })).status).toBe(409);
  expect(await changesIn(shop)).toHaveLength(3);
});

test("a reply that the mail server refused shows on its case, and can be tried again", async () => {
  const { shop, founder, path } = await founderOnCase();
  shop.mail.refuse.recipient = 550;
  await founder.post(`${path}/reply`, { text: "Sorry about that." });
  await shop.deliver();
  const page = await founder.page(path);
  expect(page.text).toContain("Not sent · Your reply");

  shop.mail.refuse.recipient = null;
  await founder.post("/outbox", { id: page.fields.id });
  await shop.deliver();

  expect(shop.mail.messages.map(({ recipients }) => recipients)).toEqual([[SHOPPER]]);
  expect((await founder.page("/outbox")).text).toContain("Nothing is late, and nothing has failed.");
});

test("a message that comes while the founder is writing is not answered or closed unseen", async () => {
  const shop = await openDeskShop();
  const { reference, conversation } = await shop.openCase();
  const founder = await signIn(shop);
  const path = `/cases/${reference}`;
  const { read } = (await founder.page(path)).fields;
  await shop.postCase({ conversation, message: "The other one has cracked too." });

  const closing = await founder.submit(`${path}/close`, { read });
  const replying = await founder.submit(`${path}/reply`, { read, text: "One mug is on its way.", close: "yes" });

  expect(closing.text).toMatch(/written again.*cracked too/s);
  expect(replying.text).toMatch(/written again.*cracked too.*One mug is on its way/s);
  expect([(await shop.rows("cases"))[0].state, await changesIn(shop)]).toEqual(["waiting", []]);
  await founder.post(`${path}/reply`, { read: replying.fields.read, text: "Two, then.", close: "yes" });
  expect(await shop.rows("cases")).toMatchObject([{ state: "closed" }]);
});

test("when an import gives the number to another order, the case shows the proved one and offers no refund", async () => {
  const { shop, founder, path, review, approve } = await founderOnCase();
  const items = [{ title: "Somebody else's kettle", quantity: 1 }];
  await shop.importOrders([paidOrder("#1042", { email: "other@example.com", placedAt: "2026-03-01", items })]);

  const { text, buttons } = await review("10");
  const { orderId, seen, currency } = await readRefundOffer(shop.desk, "1042");

  expect([text.includes("kettle"), buttons.join().includes("Approve")]).toEqual([false, false]);
  expect((await founder.page(path)).text).toMatch(/Harbor Mug.*now belongs to another order/s);
  expect((await approve({ fields: { orderId, seen, currency, amount: "10" } })).status).toBe(400);
  expect(await shop.rows("refunds")).toEqual([]);
});

test("a reply that waited over a week for mail to be set up can still be sent", async () => {
  const { shop, founder, path } = await founderOnCase({ environment: { SMTP_URL: undefined } });
  await founder.post(`${path}/reply`, { text: "Sorry about that." });
  shop.passMinutes(8 * 24 * 60);
  await shop.deliver();
  shop.outbox.smtpUrl = shop.mail.url;

  const { buttons, fields } = await founder.page("/outbox");
  expect(buttons).toContain("Try it again now");
  await founder.post("/outbox", { id: fields.id });
  await shop.deliver();

  expect(shop.mail.messages.map(({ recipients }) => recipients)).toEqual([[SHOPPER]]);
});

test("a refund that got no clear answer is never called unsent, which would invite paying it again", async () => {
  const { shop, founder, review, approve } = await founderOnCase({ script: ["pay_then_500"] });
  await approve(await review("10"));
  await shop.deliver();

  const [today, outbox] = [await founder.page(), await founder.page("/outbox")];

  expect(shop.receiver.payments).toHaveLength(1);
  expect(today.text).toContain("The $10.00 refund for #1042 has not been confirmed.");
  expect(outbox.text).toContain("Not confirmed yet · The $10.00 refund for #1042");
  expect(today.text + outbox.text).not.toMatch(/unsent|not sent|gone out/i);
});

test("a reply is not said to show in a chat that has expired", async () => {
  const { shop, founder, path } = await founderOnCase();
  expect((await founder.page(path)).text).toContain("shows in their chat panel");
  await shop.state.db.deleteFrom("conversations").execute();

  const { text } = await founder.submit(`${path}/reply`, { text: "Sorry for the wait." });

  expect(text).toContain(`It is mailed to ${SHOPPER}.`);
  expect(text).not.toContain("panel");
});

test("with approvals off, a case says first how to refund now", async () => {
  const config = { refunds: { webhook: undefined }, cases: { orderUrl: "https://shop.example.com/orders/{number}" } };
  const { founder, path } = await founderOnCase({ config });

  const { text, links } = await founder.page(path);

  expect(text).toMatch(/To refund #1042 now, use your store's own admin.*reply below.*refunds\.webhook/s);
  expect(links["your store's own admin"]).toBe("https://shop.example.com/orders/1042");
});
