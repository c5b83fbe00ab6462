// What the quick and the long fuzz of the readers share: ways to damage a file, and what must hold afterwards.

import fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { expect } from "vitest";
import { InputError } from "../../server/errors.ts";
import { importUploads } from "../../server/sources/import.ts";
import { emptyStore } from "../support/imports.ts";
import { EXPORTS } from "./export-formats.ts";

const ODD_WORDS = [
  ...[
    '"',
    ",",
    "\n",
    "\0",
    "<",
    "&#xD800;",
    "%",
    "\\",
    "]]>",
    "",
    "-1",
    "0",
    "1e999",
    "0.00001",
    "9".repeat(40),
    "99999",
  ],
  ...["NaN", "__proto__", "constructor", "javascript:alert(1)", "//", "http://[", "2026-02-30", "x".repeat(5000)],
];
const ODD_VALUES = [null, true, [], {}, [null], [[]], -1, 0.5, 1e21, "\ud800", ...ODD_WORDS];
const LEAK = /undefined|\[object |Cannot read prop|is not a function|is not iterable|node_modules|SQLITE_|\n\s+at /;

function withWord(bytes, place, word) {
  const words = [...bytes.toString("latin1").matchAll(/[\w.:/@#-]+/g)];
  const { index = 0, 0: old = "" } = words[place % words.length] ?? {};
  return Buffer.concat([bytes.subarray(0, index), Buffer.from(word), bytes.subarray(index + old.length)]);
}

function withByte(bytes, place, byte) {
  const copy = Buffer.from(bytes);
  copy[place % copy.length] = byte;
  return copy;
}

/** Still JSON, so that the damage gets past the parser to the schemas. */
function withValue(bytes, place, value) {
  const text = bytes.toString().replace(/^\[.*\]$|^\{.*\}$|\{"@type".*\}(?=<\/script>)/s, (json) => {
    let count = 0;
    const parsed = JSON.parse(json, (_, one) => ++count && one);
    let left = place % count;
    return JSON.stringify(parsed, (_, one) => (left-- === 0 ? value : one));
  });
  return Buffer.from(text);
}

/** Still a zip, so that the damage reaches what is in it. */
function withinZip(bytes, place, damage) {
  const files = unzipSync(bytes);
  const path = Object.keys(files)[place % Object.keys(files).length];
  return Buffer.from(zipSync({ ...files, [path]: damage(Buffer.from(files[path])) }));
}

function damaged(name) {
  const bytes = EXPORTS[name];
  const place = fc.noBias(fc.nat(1_000_003));
  const edit = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.tuple(place, fc.constantFrom(...ODD_WORDS)).map(
        ([at, word]) =>
          (one) =>
            withWord(one, at, word),
      ),
    },
    fc.tuple(place, fc.nat(255)).map(
      ([at, byte]) =>
        (one) =>
          withByte(one, at, byte),
    ),
    place.map((at) => (one) => one.subarray(0, at % (one.length + 1))),
  );
  const edits = fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((all) => (one) => all.reduce((so, next) => next(so), one));
  const edited = edits.map((damage) => damage(bytes));
  const inZip = fc.tuple(place, edits).map(([at, damage]) => withinZip(bytes, at, damage));
  const inJson = fc.tuple(place, fc.constantFrom(...ODD_VALUES)).map(([at, value]) => withValue(bytes, at, value));
  const deeper = /\.(?:zip|xlsx)$/.test(name) ? inZip : /\.json$|^product\.html/.test(name) ? inJson : edited;
  const noise = fc.uint8Array({ maxLength: 300, size: "max" }).map((random) => Buffer.from(random));
  return fc.oneof({ weight: 4, arbitrary: edited }, { weight: 5, arbitrary: deeper }, noise);
}

function expectSound(store) {
  const isAmount = (amountE4) => amountE4 === null || (Number.isSafeInteger(amountE4) && amountE4 > 0);
  for (const { id, title, variants, minimumQuantity } of store.products()) {
    expect([id, title, variants.length].every(Boolean), "an id, a name and a variant").toBe(true);
    expect(Number.isInteger(minimumQuantity) && minimumQuantity >= 1, `a minimum of ${minimumQuantity}`).toBe(true);
    const prices = variants.flatMap(({ priceE4, breaks }) => [priceE4, ...breaks.map((step) => step.priceE4)]);
    expect(prices.filter((priceE4) => !isAmount(priceE4))).toEqual([]);
  }
  for (const { number, placedAt, items } of store.orders()) {
    expect(number).toBeTruthy();
    if (placedAt !== null) expect(placedAt).toMatch(/^\d{4}-\d\d-\d\d/);
    for (const { quantity } of items) expect(quantity).toBeGreaterThanOrEqual(0);
  }
}

/** Each damaged file is read into sound records, or is refused by name and leaves the records as they were. */
export async function fuzzReader(name, runs, store = emptyStore()) {
  const upload = (bytes) => importUploads([{ name, bytes }], { ...store.options, replace: true });
  const { summaries } = await upload(EXPORTS[name]);
  expect(summaries.flatMap(({ warnings }) => warnings)).toEqual([]);

  const property = fc.asyncProperty(damaged(name), async (bytes) => {
    const before = [store.products(), store.orders()];
    const outcome = await upload(bytes).catch((error) => error);
    if (!(outcome instanceof Error)) {
      expect(outcome.summaries.flatMap(({ warnings }) => warnings).join(" ")).not.toMatch(LEAK);
      return expectSound(store);
    }
    if (!(outcome instanceof InputError)) throw outcome;
    expect(outcome.message).toContain(name);
    expect(outcome.message).not.toMatch(LEAK);
    expect(outcome.message.length).toBeLessThan(1500);
    expect([store.products(), store.orders()]).toEqual(before);
  });
  await fc.assert(property, { ...runs, endOnFailure: true });
}
