import { encode } from "iconv-lite";
import { expect, test } from "vitest";
import { emptyStore, imported, pricesOf } from "../support/imports.ts";
import { openShop } from "../support/shop.ts";

const FRENCH = "Libellé;Prix (€);Publié\nPâté de cèpes;6,20;oui\nŒufs à la neige;3,10;oui\nBûche;9,00;non\n";
const JAPANESE = "商品名,販売価格\n湯のみ 藍色,1800\n箸置き,450\n";

test.each([
  ["windows-1252", FRENCH],
  ["windows-1252", "SKU,Name,Price\nBM-1,Crêpe pan,£14.00\n"],
  ["windows-1252", "Order No;Email;Status\n7;a@example.com;Livré\n8;b@example.com;Remboursé\n"],
  ["windows-1250", "Nazwa;Cena\nŁyżka drewniana;12,00\nŚwieca sojowa duża;30,00\n"],
  ["windows-1251", "Название;Цена\nЧашка синяя;450\nЛожка деревянная;120\n"],
  ["shift_jis", JAPANESE],
  ["gb18030", "商品名称,价格\n陶瓷茶杯,35\n竹制筷子,12\n"],
  ["utf-16le", FRENCH],
  ["utf-16be", FRENCH],
])("a table in %s reads as it does in UTF-8 (%#)", async (encoding, text) => {
  const { products, orders, warnings } = await imported("a.csv", text);

  const saved = await imported("a.csv", encode(text, encoding));

  expect(products.length + orders.length).toBeGreaterThan(0);
  expect([saved.products, saved.orders, saved.warnings]).toEqual([products, orders, warnings]);
});

test.each(["utf-8", "windows-1252", "shift_jis"])(
  "%s is told when a megabyte of ASCII comes first",
  async (encoding) => {
    const title = encoding === "shift_jis" ? "湯のみ 藍色" : "Théière émaillée";
    const plain = Array.from({ length: 100 }, (_, index) => `Cup ${index},4,${"plain ".repeat(1800)}\n`);
    const store = emptyStore();

    await store.importFiles({ "a.csv": encode(`Name,Price,Notes\n${plain.join("")}${title},9,\n`, encoding) });

    expect(store.products().map((product) => product.title)).toContain(title);
  },
);

test.each(["a.txt", "a.md", "a.html"])("a policy that Notepad saved as ANSI keeps its signs in %s", async (name) => {
  const text = "You’ll pay £3.50 – we cover the rest.";

  const shop = await openShop({ files: { [name]: encode(text, "windows-1252") } });

  expect(JSON.parse(shop.store.get("SELECT record FROM passages").record).blocks).toMatchObject([{ text }]);
});

test("the yen sign of Shift_JIS is a currency sign", async () => {
  const { products } = await imported("a.csv", encode(`${JAPANESE}土瓶,¥5200\n`, "shift_jis"));

  expect(Object.values(pricesOf(products)).flat()).toContain(5200);
});
