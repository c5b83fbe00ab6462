import { command } from "../program.ts";
import { withTableFlags } from "../table-flags.ts";

const init = command(
  "init",
  "Set up a store from its address or its files",
  `
It needs no credential. It reads a Shopify or WooCommerce store, or any site with a
sitemap, writes floorwalker.yaml, answers a sample question and prints the script tag.
A floorwalker.yaml that is already there is only added to.

In a terminal it asks for what it cannot find out. In a script it asks nothing.

Examples:
  floorwalker init https://shop.example.com
  floorwalker init shop.example.com orders_export.csv --public-url https://ask.example.com --yes
  floorwalker init ./exports --url https://shop.example.com --currency EUR`,
)
  .argument("[address-or-file...]", "the store's address, and any files, folders or single pages")
  .option("--name <name>", "the store's name (default: what its site says)")
  .option("--currency <code>", "the currency of prices that name none")
  .option("--timezone <zone>", "the store's time zone, such as Europe/Paris")
  .option("--email <address>", "where shoppers who need a person may write")
  .option("--url <address>", "the site that will show the chat, when only files are read")
  .option("--public-url <address>", "where this server will be reached, for the script tag")
  .option("--question <text>", "the sample question")
  .option("-y, --yes", "ask nothing, even in a terminal");

withTableFlags(init).action(async (inputs, options) => (await import("../init.ts")).runInit(inputs, options));
