import Database from "better-sqlite3";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { storeFile } from "../../server/db/store.ts";
import { toTerms } from "../../tools/text/terms.ts";
import { answersTo, catalogWith } from "../support/catalog.ts";
import { feed } from "../support/fixtures.ts";
import { idsOf, openShop } from "../support/shop.ts";

async function expectFirsts(products, table) {
  const { search } = await catalogWith(products);
  expect(answersTo(table, (query) => search(query)[0])).toEqual(table);
}

async function expectAll(products, table) {
  const { search } = await catalogWith(products);
  expect(answersTo(table, search)).toEqual(table);
}

test("a size finds its product however either side writes it", () =>
  expectFirsts(
    [
      ...["Jar 12 Pack, 8 oz", "Jar, 12oz", "Jar 0.5 L", "Jar 1,000 ml"],
      ...['Bolt 1/2"', "Bolt 3/4 in.", "Bolt 2 in.", "Cord 6 ft.", "Cord 6 in.", "Bulb 60-Watt", "Bulb 60 Pack"],
    ],
    {
      "12 oz jar": "Jar, 12oz",
      "12-ounce jars": "Jar, 12oz",
      "jar 0,50 litres": "Jar 0.5 L",
      "1000ml jar": "Jar 1,000 ml",
      "1/2 in. bolt": 'Bolt 1/2"',
      "½ inch bolt": 'Bolt 1/2"',
      "3/4in bolt": "Bolt 3/4 in.",
      "6' cord": "Cord 6 ft.",
      '6" cord': "Cord 6 in.",
      "60w bulb": "Bulb 60-Watt",
    },
  ));

test("typos, plurals, accents and joined or split words find what was meant", () =>
  expectFirsts(
    [
      "Folding Umbrella",
      "Chef Knife",
      "Smørrebrød Plate",
      "Cordless Kettle",
      "Kettle",
      "Tea Pot",
      "Pot Luck Tea",
      "Trash Can",
      "Trash Sack",
    ],
    {
      umbrlela: "Folding Umbrella",
      "foldnig umbrelas": "Folding Umbrella",
      umbre: "Folding Umbrella",
      "kordless kettle": "Cordless Kettle",
      knives: "Chef Knife",
      smorrebrod: "Smørrebrød Plate",
      teapot: "Tea Pot",
      "cord less kettle": "Cordless Kettle",
      "trash can": "Trash Can",
    },
  ));

test("other languages and scripts are searched in whole sentences", () =>
  expectAll(
    [
      "陶器のマグカップ",
      "ステンレス水筒",
      "陶瓷马克杯",
      "帆布手提袋",
      "แก้วกาแฟเซรามิก",
      "Кружка белая",
      "Taza de café",
      "Gorra azul",
    ],
    {
      マグカップはありますか: ["陶器のマグカップ"],
      水筒: ["ステンレス水筒"],
      你们有马克杯吗: ["陶瓷马克杯"],
      杯: ["陶瓷马克杯"],
      มีแก้วกาแฟไหม: ["แก้วกาแฟเซรามิก"],
      "у вас есть кружки": ["Кружка белая"],
      "¿tienen tazas azules?": ["Taza de café"],
      冷蔵庫: [],
      "bicicleta azul": [],
    },
  ));

test("a SKU finds its product alone, and the start of one finds its family", () => {
  const withSku = (title, sku) => ({ title, variants: [{ sku }] });
  return expectAll(
    [
      withSku("Mug", "TW-101-NAVY"),
      withSku("Cup", "TW-1010"),
      withSku("Cap", "woo-cap"),
      withSku("Pen", "004417"),
      withSku("Jeans", "501"),
    ],
    {
      tw101navy: ["Mug"],
      "is TW-101-NAVY any good?": ["Mug"],
      "tw 101 navy": ["Mug"],
      "TW-101": ["Mug"],
      "woo-cap": ["Cap"],
      "sku 004417": ["Pen"],
      "004417": ["Pen"],
      "501": ["Jeans"],
      "TW-102": [],
    },
  );
});

test("a title outweighs a tag, and a description counts only when nothing better has the word", () => {
  const products = [
    { title: "Desk Tray", description: "Bamboo, with a felt base." },
    { title: "Plant Pot", tags: ["bamboo"] },
    { title: "Bamboo Board" },
  ];
  return expectAll(products, {
    bamboo: ["Bamboo Board", "Plant Pot"],
    felt: ["Desk Tray"],
    "felt tray": ["Desk Tray"],
  });
});

test("the thing comes before its accessories, in stock before sold out, and a filter lets no accessory in", () => {
  const products = [
    { title: "Mug Lid", price: "1", stock: "in_stock" },
    { title: "Camp Mug", price: "9", stock: "sold_out" },
    { title: "Tall Speckled Stoneware Camp Mug with Lid", price: "12", stock: "in_stock" },
  ];
  const [lid, camp, tall] = products.map(({ title }) => title);
  return expectAll(products, {
    mug: [tall, camp, lid],
    "camp mug": [camp, tall],
    "cheapest mug": [camp, tall],
    "mugs under $2": [],
    "mug lid under $2": [lid],
  });
});

test("a color or size after 'in' is a filter, which a shade passes", () => {
  const inColors = (title, ...colors) => ({ title, variants: colors.map((Color) => ({ options: { Color } })) });
  return expectAll([inColors("Harbor Mug", "Navy", "White"), inColors("Diner Mug", "White"), inColors("Cap", "Navy")], {
    "mugs in navy": ["Harbor Mug"],
    "a mug in blue please": ["Harbor Mug"],
    "mugs in pink": [],
  });
});

test("what the store does not sell finds nothing, though its words are there", () => {
  const products = [
    { title: "Coffee Mug", description: "Dishwasher safe." },
    { title: "Highlighter", category: "Office", description: "Brightens any desk." },
    { title: "Transit Backpack", tags: ["laptop"] },
    { title: "Midnight Fig", description: "A soy candle for your coffee table." },
    ...[
      "Watch Beanie",
      "Click Pen",
      "Navy Blue Stainless Steel Bottle",
      "Drawstring Bag",
      "Travel Mug",
      "Travel Towel",
    ],
  ];
  const unsold =
    `dishwasher, gaming laptop, office desk, coffee table, coffee grinder, coffee mug warmer, watches, clock, sleeping bag,
    bottle opener, stainless steel colander, navy blue telescope`.split(/,\s+/);
  return expectAll(products, {
    ...Object.fromEntries(unsold.map((query) => [query, []])),
    candles: ["Midnight Fig"],
    "soy candle": ["Midnight Fig"],
    "travel mug": ["Travel Mug"],
    "sturdy water bottle": ["Navy Blue Stainless Steel Bottle"],
  });
});

test("common synonyms and the merchant's own work both ways, and a near one only stands in", async () => {
  const titles = ["Can Cooler", "Koozie Deluxe", "Linen Sofa", "Tall Tumbler", "Camp Mug"];
  const files = { "feed.json": feed({ products: titles.map((title) => ({ id: title, title })) }) };
  const shop = await openShop({
    files,
    config: { synonyms: [["koozie", "can cooler", "stubby holder"], "settee, sofa"] },
  });
  const expected = {
    koozies: ["Can Cooler", "Koozie Deluxe"],
    "can coolers": ["Can Cooler", "Koozie Deluxe"],
    "stubby holder": ["Can Cooler", "Koozie Deluxe"],
    settee: ["Linen Sofa"],
    couch: ["Linen Sofa"],
    cups: ["Camp Mug", "Tall Tumbler"],
    mugs: ["Camp Mug"],
  };
  const found = {};
  for (const query of Object.keys(expected)) found[query] = idsOf(await shop.search(query)).sort();
  expect(found).toEqual(expected);
});

test("the best product is found among hundreds that have its words", async () => {
  const many = Array.from({ length: 300 }, (_, index) => ({
    title: `Speckled Glazed Mug ${index + 2000}`,
    price: `${400 - index}`,
  }));
  const { search } = await catalogWith([...many, { title: "Mug", price: "500" }]);
  expect([search("mug")[0], search("cheapest mug")[0]]).toEqual(["Mug", "Speckled Glazed Mug 2299"]);
});

test("beside a whole hit for two words, one is enough only as the rarer thing, or with a relative of the other", () =>
  expectAll(
    [
      ...["Ridge Camp Lantern", "Ridge Camp Stove", "Ridge Camp Chair", "Desk Lantern"],
      ...["Elm Wood Spoon", "Elm Wooden Spoon", "Old Tin Spoon", "Long Spoon"],
    ],
    {
      "camp lantern": ["Ridge Camp Lantern", "Desk Lantern"],
      "tin spoon": ["Old Tin Spoon"],
      "wood spoon": ["Elm Wood Spoon", "Elm Wooden Spoon"],
    },
  ));

test("a whole title is found in a sentence, however many titles start as it does", async () => {
  const longer = Array.from({ length: 200 }, (_, index) => `Harbor Mug Harbor Mug No ${index}`);
  const { catalog } = await catalogWith([...longer, "Harbor Mug with Lid", "Mug", "Big Harbor"]);
  const titledIn = (text) => catalog.titledWithin(toTerms(text)).map(({ id }) => id);

  expect(titledIn("is the harbor mug with lid big")).toEqual(["Harbor Mug with Lid"]);
  expect(titledIn("is the harbor mug big")).toEqual([]);
  expect(titledIn("mug")).toEqual([]);
});

test("a change that lands during one read is seen only by the next", async () => {
  const { store, search, importer } = await catalogWith(["Harbor Mug"]);
  const writer = new Database(storeFile(importer.options.folder));
  onTestFinished(() => writer.close());

  const during = store.inOneRead(() => {
    search("mug");
    writer.exec("DELETE FROM products");
    return search("mug");
  });

  expect([during, search("mug")]).toEqual([["Harbor Mug"], []]);
});

test("nothing that a shopper types is read as syntax", async () => {
  const { search } = await catalogWith(["Harbor Mug 12 oz", "陶器の湯呑み"]);
  const pieces = fc.constantFrom(
    ..."\"'*?[](){}:^-+. \0",
    "mug",
    "NEAR",
    "OR",
    "title:",
    "12",
    "in",
    "can",
    "湯",
    "ж",
    "\ud83d",
  );
  const texts = fc.oneof(
    fc.array(pieces).map((some) => some.join("")),
    fc.string({ unit: "grapheme" }),
  );
  fc.assert(
    fc.property(texts, (text) => search(text).length <= 2),
    { seed: 1, numRuns: 400 },
  );
});
