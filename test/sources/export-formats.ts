// One small file of each format that can be imported, for the fuzz to damage.

import { zipSync } from "fflate";
import writeExcelFile from "write-excel-file/node";
import { feed, ORDERS, POLICY, PRODUCTS } from "../support/fixtures.ts";

const lines = (...rows) => `${rows.join("\r\n")}\r\n`;
const SHEET = [
  ["SKU", "Name", "Price", "Sale price", "Sale ends", "Min qty", "100+", "Stock", "Active", "Link"],
  ["M-1", "Mug", 12.5, 9, "2026-12-31", 10, 8.25, 4, "yes", "https://shop.example.com/mug"],
  ["P-2", "Pen", 2, 1.5, "2026-01-31", 50, 1.25, 0, "no", "/pen"],
];
const WOO_PRODUCT = {
  id: 7,
  name: "Mug",
  type: "simple",
  permalink: "https://shop.example.com/mug",
  description: "<p>Big</p>",
};
const OFFER = { "@type": "Offer", price: "12.50", priceCurrency: "USD", availability: "https://schema.org/InStock" };
const LINKED_DATA = {
  "@type": "Product",
  name: "Mug",
  sku: "M-1",
  image: ["/mug.jpg"],
  brand: { name: "Acme" },
  offers: [OFFER],
};

const TEXTS = {
  "shopify-products.csv": lines(
    "Handle,Title,Body (HTML),Published,Option1 Name,Option1 Value,Variant Inventory Qty,Variant Price,Status",
    'mug,Mug,"<p>Big, blue</p>",TRUE,Size,S,3,12.50,active',
    "mug,,,,,L,0,14.00,",
    "pen,Pen,,FALSE,Title,Default Title,1,2.00,draft",
  ),
  "shopify-orders.csv": lines(
    "Name,Email,Financial Status,Fulfillment Status,Currency,Total,Created at,Lineitem quantity,Lineitem name,Phone",
    "#1001,a@example.com,paid,fulfilled,USD,26.50,2026-12-01 10:00:00 -0500,2,Mug,+12025550142",
    "#1001,a@example.com,,,,,,1,Pen,",
  ),
  "woo-products.csv": lines(
    "ID,Type,SKU,Name,Published,Visibility in catalog,Date sale price ends,Sale price,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)",
    '1,variable,M,Mug,1,visible,,,,,Size,"S, L"',
    "2,variation,M-S,Mug - S,1,visible,2026-12-31,9,12.5,M,Size,S",
  ),
  "wix.csv": lines(
    "handleId,fieldType,name,price,surcharge,visible,discountMode,discountValue,inventory,productOptionName1,productOptionDescription1",
    "p1,Product,Mug,12.5,,true,PERCENT,10,InStock,Size,S;L",
    "p1,Variant,,,2.0,true,,,4,,L",
  ),
  "squarespace.csv": lines(
    "Product ID [Non Editable],Product Page,Product URL,Title,SKU,Option Name 1,Option Value 1,Price,Sale Price,On Sale,Stock,Visible",
    "a1,shop,mug,Mug,M-S,Size,S,12.50,9.00,Yes,Unlimited,Yes",
    ",,,,M-L,Size,L,14.00,0.00,No,0,",
  ),
  "products.tsv": lines(...SHEET.map((row) => row.join("\t"))),
  "orders.csv": lines(
    "Order #;Date;Email;Status;Items;Total;Tracking;Tracking URL",
    "A-1;15.12.2026;a@example.com;Shipped;2 x Mug, 1 x Pen;26,50 €;1Z999;https://track.example.com/1Z999",
  ),
  "google.xml": `<?xml version="1.0"?><rss xmlns:g="http://base.google.com/ns/1.0"><channel><item><g:id>m1</g:id>
    <title>Mug &amp; lid</title><g:price>12.50 USD</g:price><g:availability>in stock</g:availability>
    <description><![CDATA[<p>Big</p>]]></description><link>https://shop.example.com/mug</link></item></channel></rss>`,
  "product.html": `<!doctype html><title>Mug</title><script type="application/ld+json">${JSON.stringify(LINKED_DATA)}</script><h1>Mug</h1>`,
  "policy.html": `<!doctype html><link rel="canonical" href="https://shop.example.com/returns"><main><h1>Returns</h1>
    <p>Within 30 days.*</p><details><summary>Gifts?</summary><ul><li>Yes</li></ul></details>
    <table><tr><th colspan="2">Days</th></tr><tr><td rowspan="2">Air</td><td>2</td></tr></table><p>* If unused.</p></main>`,
  "policy.md": POLICY,
  "policy.txt": "Returns\n\nUnused items can be returned within 30 days.\n\nShipping\n\nOrders leave in two days.\n",
  "feed.json": feed({ products: PRODUCTS, orders: ORDERS }),
  "records.json": JSON.stringify([{ name: "Mug", price: 12.5, tags: ["blue"], stock: true }]),
  "shopify-products.json": JSON.stringify({
    products: [
      {
        ...{
          id: 1,
          handle: "mug",
          title: "Mug",
          tags: ["blue"],
          options: [{ name: "Size" }],
          images: [{ src: "//cdn.example.com/m.jpg" }],
        },
        variants: [{ id: 2, option1: "S", price: "12.50", compare_at_price: null, available: true }],
      },
    ],
  }),
  "shopify-orders.json": JSON.stringify({
    orders: [
      {
        ...{
          id: 1,
          name: "#1001",
          email: "a@example.com",
          financial_status: "paid",
          total_price: "25.00",
          currency: "USD",
        },
        created_at: "2026-12-01T10:00:00-05:00",
        line_items: [{ name: "Mug", quantity: 2 }],
        fulfillments: [
          { status: "success", tracking_numbers: ["1Z999"], tracking_urls: ["https://track.example.com/1"] },
        ],
        refunds: [{ transactions: [{ kind: "refund", status: "success", amount: "5.00" }] }],
      },
    ],
  }),
  "woo-store.json": JSON.stringify([
    {
      ...WOO_PRODUCT,
      is_in_stock: true,
      prices: { price: "1250", regular_price: "1400", currency_code: "USD", currency_minor_unit: 2 },
      add_to_cart: { minimum: 1 },
    },
  ]),
  "woo-products.json": JSON.stringify([
    {
      ...WOO_PRODUCT,
      status: "publish",
      price: "9",
      regular_price: "12.5",
      stock_status: "instock",
      attributes: [{ name: "Size", options: ["S"] }],
    },
  ]),
  "woo-orders.json": JSON.stringify([
    {
      ...{
        id: 9,
        status: "completed",
        total: "25.00",
        date_created_gmt: "2026-12-01T10:00:00",
        billing: { email: "a@example.com" },
      },
      line_items: [{ name: "Mug", quantity: 2 }],
      meta_data: [
        { key: "_wc_shipment_tracking_items", value: [{ tracking_number: "1Z999", date_shipped: "1796119200" }] },
      ],
    },
  ]),
};

const zipped = { "a.csv": TEXTS["shopify-products.csv"], "pages/b.md": POLICY };
export const EXPORTS = {
  ...Object.fromEntries(Object.entries(TEXTS).map(([name, text]) => [name, Buffer.from(text)])),
  "products.xlsx": await writeExcelFile(SHEET).toBuffer(),
  "exports.zip": Buffer.from(
    zipSync(Object.fromEntries(Object.entries(zipped).map(([path, text]) => [path, Buffer.from(text)]))),
  ),
};
