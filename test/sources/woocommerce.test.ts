import { expect, test } from "vitest";
import { wooOrderEntry } from "../../server/sources/vendors/woocommerce/order-json.ts";
import { wooProductEntry, wooStoreProductEntry } from "../../server/sources/vendors/woocommerce/product-json.ts";
import { imported, pricesOf } from "../support/imports.ts";

const HEADERS = {
  English:
    "ID,Type,SKU,Name,Published,Visibility in catalog,Description,Date sale price ends,In stock?,Sale price,Regular price,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 1 visible,Cost of goods",
  German:
    'ID,Typ,Artikelnummer,Name,Veröffentlicht,Sichtbarkeit im Katalog,Beschreibung,"Datum, an dem Angebotspreis endet",Vorrätig?,Angebotspreis,Regulärer Preis,Übergeordnetes Produkt,Attribut 1 Name,Attribut 1 Wert(e),Attribut 1 Sichtbar,Warenkosten',
  French:
    "ID,Type,UGS,Nom,Publié,Visibilité dans le catalogue,Description,Date de fin de promo,En stock ?,Tarif promo,Tarif régulier,Parent,Nom de l’attribut 1,Valeur(s) de l’attribut 1,Attribut 1 visible,Coût",
};
const ROWS = [
  '12.0,variation,,Tee - M,1,visible,,2026-12-15,0,"9,50","14,00",id:10,Size,M,,77',
  '10,variable,TEE,Tee &amp; Co,1,visible,Soft.\\nLight.,,1,,,,Size,"S, M, L",1,77',
  '11,variation,,Tee - S,1,visible,,2026-12-14,backorder,"1,00","12,00",TEE,Size,S,,77',
  '13,variation,,Tee - L,0,visible,,,1,,"2,00",TEE,Size,L,,77',
  '20,"simple, virtual",,Gift Note,1,visible,,,1,,,,Paper,"Linen\\, heavy",1,77',
  "30,simple,,Secret Draft,'-1,visible,,,1,,5,,,,,77",
  "31,simple,,Secret Private,0,visible,,,1,,5,,,,,77",
  "32,simple,,Secret Hidden,1,hidden,,,1,,5,,,,,77",
  "33,simple,,Secret Blank,,visible,,,1,,5,,,,,77",
  "Total,,,,5,,,,9,,20,,,,,77",
];

test.each(Object.keys(HEADERS))("a product export reads the same in %s", async (language) => {
  const { products, skipped, warnings } = await imported("wc.csv", [HEADERS[language], ...ROWS].join("\n"));

  expect([skipped, warnings]).toEqual([4, []]);
  expect(products).toMatchObject([
    {
      id: "10",
      platform: "woocommerce",
      title: "Tee & Co",
      lines: ["Soft.", "Light."],
      variants: [
        {
          id: "12",
          options: [{ name: "Size", value: "M" }],
          priceE4: 95_000,
          formerPriceE4: 140_000,
          stock: "sold_out",
        },
        { id: "11", options: [{ name: "Size", value: "S" }], priceE4: 120_000, stock: "backorder" },
      ],
    },
    { id: "20", lines: ["Paper: Linen, heavy"], variants: [{ priceE4: null }] },
  ]);
  expect(JSON.stringify(products)).not.toMatch(/77|Secret/);
});

test("a full export in a language that we have no words for is read by its columns' places", async () => {
  const header = Array.from({ length: 39 }, (_, place) =>
    place >= 18 && place < 22 ? `στήλη${place} (cm)` : `στήλη${place}`,
  );
  const row = (cells) => header.map((_, place) => cells[place] ?? "").join(",");
  const rows = [
    row({ 0: 1, 1: "simple", 3: "Κούπα", 4: 1, 6: "visible", 13: 1, 18: 3, 24: 8, 25: 10 }),
    row({ 0: 2, 1: "simple", 3: "Πρόχειρο", 4: -1, 6: "visible", 25: 10 }),
  ];
  const { products, skipped } = await imported("wc.csv", [header.join(","), ...rows].join("\n"));
  expect([skipped, products]).toMatchObject([
    1,
    [{ title: "Κούπα", variants: [{ priceE4: 80_000, stock: "in_stock" }] }],
  ]);
});

test("a short export in such a language needs two columns named, and its drafts still stay out", async () => {
  const text =
    "Tunnus,Tyyppi,Nimi,Julkaistu,Näkyvyys,Hinta\n1,simple,A,1,visible,4\n2,simple,B,-1,visible,4\n3,simple,C,1,hidden,4";
  await expect(imported("wc.csv", text)).rejects.toThrow("its columns are Tunnus, Tyyppi");
  const { products } = await imported("wc.csv", text, { columns: { title: "Nimi", price: "Hinta" } });
  expect(pricesOf(products)).toEqual({ 1: [4] });
});

test("a variation whose product is missing is named, and a price column that is not known is asked for", async () => {
  const { warnings } = await imported("wc.csv", [HEADERS.English, ROWS[2], ROWS[4]].join("\n"));
  expect(warnings).toEqual([expect.stringContaining("row 2 was skipped: its parent product, TEE, is not in the file")]);
  await expect(imported("wc.csv", "ID,Type,Name,Hinta\n1,simple,Muki,4")).rejects.toThrow("--column price=NAME");
});

test.each([
  ["1799", "USD", 2, 179_900],
  ["1500", "JPY", 0, 15_000_000],
  ["150000", "JPY", 2, 15_000_000],
  ["1250", "KWD", 3, 12_500],
  ["0", "USD", 2, null],
])("the Store API's %s %s with %i decimals is %s", (price, currency_code, currency_minor_unit, priceE4) => {
  const { product } = wooStoreProductEntry({
    id: 1,
    name: "Mug",
    prices: { price, currency_code, currency_minor_unit },
  });
  expect(product).toMatchObject({ currency: currency_code, variants: [{ priceE4 }] });
});

test("a Store API variation is named by its term, and one that leaves a choice open has no cart link", async () => {
  const prices = { price: "500", currency_code: "USD", currency_minor_unit: 2 };
  const tee = (size) => ({
    id: 1,
    name: "Kid&#8217;s Tee",
    type: "variable",
    prices,
    attributes: [{ name: "Color", terms: [{ name: "Sea Green", slug: "sea-green" }] }],
    variations: [
      {
        id: 2,
        attributes: [
          { name: "Color", value: "sea-green" },
          { name: "Size", value: size },
        ],
      },
    ],
  });
  const variation = { id: 2, name: "Tee", type: "variation", parent: 1, prices, is_in_stock: false };

  const { products } = await imported("store.json", JSON.stringify([variation, tee("S")]));

  expect(products).toMatchObject([
    {
      title: "Kid’s Tee",
      platform: "woocommerce",
      variants: [{ id: "2", stock: "sold_out", options: [{ value: "Sea Green" }, { value: "S" }] }],
    },
  ]);
  expect(wooStoreProductEntry(tee(null), [variation]).product.platform).toBeUndefined();
});

test("REST products that are drafts or hidden are left out, and one with a bad price is named", async () => {
  const product = (id, fields) => ({
    id,
    name: `P${id}`,
    status: "publish",
    catalog_visibility: "visible",
    price: "4",
    ...fields,
  });
  const listed = [
    product(1),
    product(2, { status: "draft" }),
    product(3, { catalog_visibility: "hidden" }),
    product(4, { price: "x" }),
  ];

  const { products, skipped, warnings } = await imported("v3.json", JSON.stringify(listed));

  expect([pricesOf(products), skipped]).toEqual([{ 1: [4] }, 2]);
  expect(warnings).toEqual([expect.stringContaining('product 4 was skipped: price: "x" is not an amount')]);
  expect(wooProductEntry(product(5, { type: "external" })).product.platform).toBeUndefined();
});

test("a REST order has its number, money, times and tracking, and a link that wants or has a postcode is left off", () => {
  const value = [
    { tracking_provider: "royal-mail", tracking_number: "A1", date_shipped: "1796083200" },
    { custom_tracking_provider: "Van", custom_tracking_link: "https://van.example.com/%1$s", tracking_number: "B2" },
    {
      custom_tracking_provider: "Van",
      custom_tracking_link: "https://van.example.com/%1$s/%2$s",
      tracking_number: "C3",
    },
    { custom_tracking_link: "https://van.example.com/%1$s?to=1234+AB", tracking_number: "D4" },
  ];
  const json = {
    id: 7,
    number: "W-1007",
    status: "awaiting-pickup",
    total: "30.00",
    date_modified_gmt: "2026-12-01T09:00:00",
    date_paid: null,
    shipping: { postcode: "1234 ab" },
    refunds: [{ total: "-4.50" }],
    meta_data: [{ key: "_wc_shipment_tracking_items", value }],
  };
  expect(wooOrderEntry(json).order).toMatchObject({
    number: "W-1007",
    platform: "woocommerce",
    platformId: "7",
    status: "other",
    statusText: "awaiting pickup",
    updatedAt: "2026-12-01T09:00:00.000Z",
    shippedAt: "2026-12-01",
    totalE4: 300_000,
    refundedE4: 45_000,
    paid: false,
    shipments: [
      { carrier: "Royal Mail", url: null },
      { url: "https://van.example.com/B2" },
      { number: "C3", url: null },
      { number: "D4", url: null },
    ],
  });
  expect(wooOrderEntry({ ...json, status: "checkout-draft" })).toBeNull();
});
