import { command } from "../program.ts";

command(
  "import",
  "Load products, orders and policy pages",
  `
It tells each input's kind by itself, and reads:
  Shopify product and order exports   .csv
  policy pages                        .html, .md, .txt
  Floorwalker's own feed              .json (docs/feed.md)

Importing the same path or URL again drops the products and passages that it no longer
lists. Orders are never dropped. If any file cannot be read, nothing changes. A running
server needs no restart.

Examples:
  floorwalker import products_export.csv orders_export.csv
  floorwalker import ./exports https://shop.example.com/policies/refund-policy`,
)
  .argument("<path-or-url...>", "files, folders, or the address of one page or file")
  .option("--replace", "also drop the products and passages of every other source")
  .action(async (inputs, options) => (await import("../import.ts")).runImport(inputs, options));
