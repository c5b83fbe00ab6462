import { expect, test } from "vitest";
import { feed } from "../support/fixtures.ts";
import { helpfulModel } from "../support/models.ts";
import { cardsOf, kindsOf, openShop, partOf } from "../support/shop.ts";

const REQUEST_ID = "0123456789abcdef0123456789abcdef";

function rate(shop, body) {
  const headers = { "content-type": "application/json" };
  return fetch(`${shop.url}/v1/ratings`, { method: "POST", headers, body: JSON.stringify(body) });
}

test("an answer can be rated, rated again by its id in the transcript, and the rating taken back", async () => {
  const shop = await openShop();
  const [{ id: conversation, turn: streamed }] = await shop.ask("mugs", { requestId: REQUEST_ID });

  await rate(shop, { conversation, turn: streamed, rating: "down" });
  const [turn] = (await shop.transcript()).turns;
  await rate(shop, { conversation, turn: turn.id, rating: null });

  expect(turn.rating).toBe("down");
  expect((await shop.transcript()).turns[0].rating).toBeUndefined();
});

test("nobody can rate a turn of another conversation", async () => {
  const shop = await openShop();
  await shop.ask("mugs");
  const [turn] = (await shop.transcript()).turns;
  const [{ id: conversation }] = await shop.shopper("192.0.2.9").ask("bottles");

  expect((await rate(shop, { conversation, turn: turn.id, rating: "down" })).status).toBe(404);
  expect((await shop.transcript()).turns[0].rating).toBeUndefined();
});

test("a page's address gives its product, or none", async () => {
  const shop = await openShop();
  const productAt = async (url) =>
    (await (await fetch(`${shop.url}/v1/page?${new URLSearchParams({ url })}`)).json()).product;

  expect(await productAt("https://shop.example.com/products/summit-hoodie?variant=1")).toMatchObject({
    id: "summit-hoodie",
    options: [{ name: "Size" }],
  });
  expect(await productAt("https://shop.example.com/pages/about")).toBeNull();
});

test("an option chip and a section are answered by code, with no model call", async () => {
  const shop = await openShop({ claude: helpfulModel });
  const { id } = shop.store.get("SELECT id FROM passages WHERE record LIKE '%chipped%'");

  const [card] = cardsOf(await shop.ask({ click: { type: "product", id: "harbor-mug", options: ["White"] } }));
  const quote = partOf(await shop.ask({ click: { type: "passage", id } }), "quote");
  const gone = await shop.ask({ click: { type: "passage", id: "since-rewritten" } });

  expect(card.choice).toMatchObject({ values: ["White"], stock: "sold_out", price: { amount: "13.00" } });
  expect(quote.heading).toBe("Damaged goods");
  expect(kindsOf(gone)).toEqual(["not_covered", "handoff"]);
  expect((await shop.transcript()).turns.map(({ message }) => message).slice(0, 2)).toEqual([
    "Harbor Mug, White",
    "Damaged goods",
  ]);
  expect(shop.standIn.requests).toEqual([]);
});

test("a product on no known platform has no cart link", async () => {
  const shop = await openShop({
    files: { "feed.json": feed({ products: [{ id: "7", title: "Mug", url: "/mug", price: "5" }] }) },
  });

  expect((await shop.search("mug"))[0].cartUrl).toBeUndefined();
});
