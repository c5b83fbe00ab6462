import { command } from "../program.ts";
import { withTableFlags } from "../table-flags.ts";

const importing = command(
  "import",
  "Load products, orders and policy pages",
  `
It tells each input's kind by itself, and reads:
  Shopify and WooCommerce products and orders   .csv, .json
  Wix, Squarespace and Etsy products            .csv
  Google Merchant feeds                         .xml, .tsv
  any spreadsheet of products or orders         .csv, .xlsx
  product pages and policy pages                .html, .md, .txt
  Floorwalker's own feed                        .json (docs/feed.md)
  a folder or a zip of these
  a store's home address                        Shopify, WooCommerce or any site with a sitemap

Importing the same path or URL again drops the products and passages that it no longer
lists, and remembers --column, --decimal and --dates. Orders are never dropped. If any
file cannot be read, nothing changes. A running server needs no restart.

Examples:
  floorwalker import products_export.csv orders_export.csv
  floorwalker import prices.xlsx --column title=Style --column "price=Web price"
  floorwalker import ./exports https://shop.example.com/policies/refund-policy`,
)
  .argument("<path-or-url...>", "files, folders, or addresses")
  .option("--replace", "also drop the products and passages of every other source");

withTableFlags(importing).action(async (inputs, options) => (await import("../import.ts")).runImport(inputs, options));
