// Imports 10,000 and then 100,000 products with the built command, as Shopify CSV and as Shopify JSON, and then 50,000
// and 500,000 orders, while a server answers from the same folder. Times are the importing process's CPU time, so a
// busy machine matters little.

import { execFile } from "node:child_process";
import { createWriteStream, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { stringify } from "csv-stringify/sync";
import { COMMAND_FILE } from "../server/package.ts";
import { type Finding, report } from "./support/report.ts";
import { scratchFolder, serve, shopWith } from "./support/stage.ts";

const LARGE = Number(process.argv[2] ?? 100_000);
const ORDERS_PER_PRODUCT = 5;
const MAX_MEGABYTES = 400;
const MAX_RATIO = 12;
const PRINT_USAGE =
  "data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))";
const SYLLABLES = "ba cor den fi gal har is jo kel lum mar nor op pel quin ros sum tor ul ven".split(" ");
const FILES = scratchFolder();
const SIZES = ["Small", "Medium", "Large"];

interface Listed {
  handle: string;
  title: string;
  body_html: string;
  variants: { id: number; sku: string; option1: string; price: string; available: boolean }[];
}

/** One of 8,000 words, with the first far commoner than the last, as in real text. */
function wordAt(seed: number): string {
  const rank = Math.floor(8000 * ((Math.imul(seed, 2654435761) >>> 0) / 2 ** 32) ** 3);
  return [rank % 20, Math.floor(rank / 20) % 20, Math.floor(rank / 400)].map((digit) => SYLLABLES[digit]).join("");
}

function productAt(index: number): Listed {
  const words = (from: number, length: number): string =>
    Array.from({ length }, (_, step) => wordAt(index * 64 + from + step)).join(" ");
  const variants = SIZES.slice(0, 1 + (index % 3)).map((size, position) => ({
    id: index * 3 + position + 1,
    sku: `S-${index}-${position}`,
    option1: size,
    price: `${5 + (index % 90)}.50`,
    available: true,
  }));
  const body = `<p>${words(4, 30)}.</p><ul><li>${words(34, 10)}</li><li>${words(44, 10)}</li></ul>`;
  return { handle: `product-${index}`, title: words(0, 4), body_html: body, variants };
}

function* asCsv(count: number): Generator<string> {
  yield "Handle,Title,Body (HTML),Option1 Name,Option1 Value,Variant SKU,Variant Price\n";
  for (let index = 0; index < count; index++) {
    const { handle, title, body_html, variants } = productAt(index);
    const ownCells = (position: number): string[] => (position === 0 ? [title, body_html, "Size"] : ["", "", ""]);
    yield stringify(
      variants.map(({ option1, sku, price }, position) => [handle, ...ownCells(position), option1, sku, price]),
    );
  }
}

function* asJson(count: number): Generator<string> {
  yield '{"products":[';
  for (let index = 0; index < count; index++) {
    yield `${index > 0 ? "," : ""}${JSON.stringify({ ...productAt(index), options: [{ name: "Size" }] })}\n`;
  }
  yield "]}";
}

function* asOrderCsv(count: number): Generator<string> {
  yield "Name,Email,Financial Status,Fulfillment Status,Currency,Total,Created at,Lineitem quantity,Lineitem name,Id\n";
  for (let index = 0; index < count; index++) {
    const placedAt = new Date(Date.UTC(2024, 0, 1) + index * 60_000).toISOString();
    const order = [
      `buyer${index % 200_000}@example.com`,
      "paid",
      "fulfilled",
      "USD",
      `${20 + (index % 90)}.50`,
      placedAt,
    ];
    const items = Array.from({ length: 1 + (index % 2) }, (_, position) => [
      `#${1001 + index}`,
      ...(position === 0 ? order : order.map(() => "")),
      1,
      `${wordAt(index + position)} ${wordAt(index * 7)}`,
      position === 0 ? 5_000_000 + index : "",
    ]);
    yield stringify(items);
  }
}

interface Run {
  seconds: number;
  megabytes: number;
  fileMegabytes: number;
  answers: boolean[];
}

async function importOf(name: string, text: Iterable<string>, count: number, kind: string): Promise<Run> {
  const old = join(FILES, "old.csv");
  const file = join(FILES, name);
  writeFileSync(old, "Name,Price\nLantern,12.00\n");
  await pipeline(text, createWriteStream(file));
  const shop = await shopWith([old]);
  const server = await serve(shop);
  const args = ["--import", PRINT_USAGE, COMMAND_FILE, "import", file, "--json", "--dir", shop.folder];
  const importing = promisify(execFile)(process.execPath, args, { env: {} });
  const answers: boolean[] = [];
  while (!(await Promise.race([importing, pause(250)]))) {
    const response = await fetch(`${server.url}/v1/products?q=lantern`);
    answers.push(response.ok && (await response.json()).products[0]?.id === "lantern");
  }
  server.child.kill();
  await shop.close();
  const { stdout, stderr } = await importing;
  if (JSON.parse(stdout)[0][kind] !== count) throw new Error(`${name} did not give ${count} ${kind}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trim().split("\n").at(-1) ?? "");
  const seconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { seconds, megabytes: usage.maxRSS / 1024, fileMegabytes: statSync(file).size / 2 ** 20, answers };
}

const findings: Finding[] = [];
const IMPORTS = [
  { format: "csv", extension: "csv", kind: "products", count: LARGE, write: asCsv },
  { format: "json", extension: "json", kind: "products", count: LARGE, write: asJson },
  { format: "order csv", extension: "csv", kind: "orders", count: LARGE * ORDERS_PER_PRODUCT, write: asOrderCsv },
];
for (const { format, extension, kind, count, write } of IMPORTS) {
  const small = await importOf(`small.${extension}`, write(count / 10), count / 10, kind);
  const large = await importOf(`large.${extension}`, write(count), count, kind);
  const ratio = large.seconds / small.seconds;
  const answered = large.answers.filter(Boolean).length;
  findings.push(
    {
      what: `${format}: peak memory, ${count} ${kind} in ${large.fileMegabytes.toFixed(0)} MB`,
      measured: `${large.megabytes.toFixed(0)} MB`,
      target: `under ${MAX_MEGABYTES} MB`,
      isMet: large.megabytes < MAX_MEGABYTES,
    },
    {
      what: `${format}: CPU time, ${count} over ${count / 10}`,
      measured: `${large.seconds.toFixed(1)} s / ${small.seconds.toFixed(1)} s = ${ratio.toFixed(1)}`,
      target: `at most ${MAX_RATIO}`,
      isMet: ratio <= MAX_RATIO,
    },
    {
      what: `${format}: searches answered meanwhile`,
      measured: `${answered} of ${large.answers.length}`,
      target: "all",
      isMet: answered > 0 && answered === large.answers.length,
    },
  );
}
report(findings);
