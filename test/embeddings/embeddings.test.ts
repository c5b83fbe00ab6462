// The local model's download, process and cache. The hub is a stand-in on loopback, which serves the real files.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, inject, onTestFinished, vi } from "vitest";
import { FILES, fetchModel, MODEL } from "../../server/embeddings/model.ts";
import { runDoctorChecks } from "../../server/setup/doctor.ts";
import { signIn } from "../console/founder.ts";
import { testWithModel as test } from "../support/embeddings.ts";
import { feed, PRODUCTS } from "../support/fixtures.ts";
import { serveOnLoopback } from "../support/ports.ts";
import { cardsOf, idsOf, kindsOf, openShop, tempFolder } from "../support/shop.ts";

const NEED = "I am thirsty on long hikes, what would help?";
const SLOWLY = { timeout: 40_000, interval: 50 };

/** `hub.spoil` may change the bytes of the weights, or return a status in their place. */
async function startHub() {
  const hub = { asked: [], spoil: (bytes) => bytes };
  const server = await serveOnLoopback((request, response) => {
    const path = request.url.replace(`/${MODEL.name}/resolve/${MODEL.revision}/`, "");
    hub.asked.push(path);
    const bytes = readFileSync(join(inject("models"), MODEL.name, path));
    const body = path === FILES.weights.path ? hub.spoil(bytes) : bytes;
    if (typeof body === "number") response.writeHead(body).end();
    else response.end(body);
  });
  onTestFinished(server.close);
  return Object.assign(hub, { url: server.url });
}

const healthOf = async (shop) => (await (await fetch(`${shop.url}/healthz`)).json()).embeddings;
const until = (shop, state) => vi.waitFor(async () => expect(await healthOf(shop)).toBe(state), SLOWLY);
const findsTheBottle = async (shop) => idsOf(cardsOf(await shop.shopper().ask(NEED)))[0] === "trail-bottle";

function readKeys({ folder }) {
  const cache = new Database(join(folder, "vectors.sqlite"), { readonly: true });
  const keys = cache.prepare("SELECT hex(key) FROM vectors").pluck().all();
  cache.close();
  return keys;
}

test("the model is downloaded once, at its pinned revision and with its progress, and a damaged file again", async () => {
  const [hub, folder, percents] = [await startHub(), tempFolder(), []];

  await fetchModel(folder, { endpoint: hub.url, onProgress: (percent) => percents.push(percent) });
  writeFileSync(join(folder, FILES.tokenizer.path), "{}");
  await fetchModel(folder, { endpoint: hub.url });

  expect(hub.asked).toEqual([...Object.values(FILES).map(({ path }) => path), FILES.tokenizer.path]);
  expect([percents.length > 1, percents.at(-1)]).toEqual([true, 100]);
});

test.for([
  ["cut short", (bytes) => bytes.subarray(0, 1000), /cut short/],
  ["another file", (bytes) => Buffer.alloc(bytes.length), /another file/],
  ["too long", (bytes) => Buffer.concat([bytes, bytes]), /larger than/],
  ["refused", () => 403, /403/],
])("a download that is %s is named as such, and leaves no file", async ([, spoil, message]) => {
  const [hub, folder] = [Object.assign(await startHub(), { spoil }), tempFolder()];
  await expect(fetchModel(folder, { endpoint: hub.url })).rejects.toThrow(message);
  expect(readdirSync(join(folder, "onnx"))).toEqual([]);
});

test("without the hub, words alone answer, doctor and the console say so, and it is tried again", async () => {
  const hub = Object.assign(await startHub(), { spoil: () => 503 });
  const environment = { FLOORWALKER_MODELS: tempFolder(), HF_ENDPOINT: hub.url };
  const shop = await openShop({ environment });

  shop.embeddings.start();

  expect(await healthOf(shop)).toBe("loading");
  await until(shop, "off");
  expect([kindsOf(await shop.ask("mugs")), await findsTheBottle(shop)]).toEqual([["products"], false]);
  const finding = (await runDoctorChecks(shop.folder, environment, 5000)).find(({ check }) => check === "embeddings");
  expect(finding).toMatchObject({ status: "warning", text: expect.stringContaining("503") });
  expect((await (await signIn(shop)).page()).text).toContain("The local model is not running");

  hub.spoil = (bytes) => bytes;

  await until(shop, "ready");
  expect(await findsTheBottle(shop)).toBe(true);
});

test("switched off, nothing is started or written", async () => {
  const shop = await openShop();
  shop.embeddings.start();
  expect([await healthOf(shop), existsSync(join(shop.folder, "vectors.sqlite"))]).toEqual(["off", false]);
});

test("a process that stops answering or dies holds no shopper up for long, and is replaced", async () => {
  const shop = await openShop({ hasModel: true, isPatient: false });
  const stopped = shop.embeddings.process;

  stopped.kill("SIGSTOP");
  expect(kindsOf(await shop.ask("mugs"))).toEqual(["products"]);
  expect(await shop.embeddings.scorePassages("returns")).toBeUndefined();
  const waiting = shop.ask("hoodies");
  stopped.kill("SIGKILL");

  expect(idsOf(cardsOf(await waiting))).toEqual(["summit-hoodie"]);
  await until(shop, "off");
  await until(shop, "ready");
  expect(await findsTheBottle(shop)).toBe(true);
});

test("only changed text gets a new vector, that of text which is gone is dropped, and no message is kept", async () => {
  const shop = await openShop({ hasModel: true });
  const isIdle = () => vi.waitFor(() => expect(shop.embeddings.status.isIdle).toBe(true), SLOWLY);
  await isIdle();
  const before = readKeys(shop);
  await shop.ask("is the camp mug safe in a microwave? Also, my parcel is late.");
  expect(readKeys(shop)).toEqual(before);

  const changed = PRODUCTS.map((one) => ({
    ...one,
    price: "7",
    ...(one.id === "mug-coaster" && { description: "Keeps you dry in a storm." }),
  }));
  await shop.importFiles({ "feed.json": feed({ products: changed }) });

  await vi.waitFor(() => expect(before.filter((key) => !readKeys(shop).includes(key))).toHaveLength(2), SLOWLY);
  expect(readKeys(shop)).toHaveLength(before.length);
  expect(idsOf(cardsOf(await shop.shopper().ask("what would help against wet weather?")))[0]).toBe("mug-coaster");
});

test("a damaged cache is made again", async () => {
  const shop = await openShop({ environment: { FLOORWALKER_MODELS: inject("models") } });
  writeFileSync(join(shop.folder, "vectors.sqlite"), "This is no database. ".repeat(500));
  shop.embeddings.start();
  await until(shop, "ready");
  expect(await findsTheBottle(shop)).toBe(true);
});

test("records that are not in English are ranked by their words", async () => {
  const products = [
    {
      id: "tasse",
      title: "Große Kaffeetasse",
      description: "Aus Steinzeug gebrannt und für die Spülmaschine geeignet.",
    },
    { id: "muetze", title: "Warme Wollmütze", description: "Gestrickt aus weicher Schurwolle, hält die Ohren warm." },
  ];
  const files = {
    "feed.json": feed({ products }),
    "rueckgabe.md": "## Rückerstattung\n\nWir erstatten den Betrag nach zehn Tagen.",
  };
  const { embeddings } = await openShop({ files, hasModel: true });

  const scores = [
    embeddings.scoreProducts("cup", []),
    embeddings.scorePassages("refund"),
    embeddings.scoreLines("a", "b", ["c"]),
  ];

  expect(await Promise.all(scores)).toEqual([undefined, undefined, undefined]);
});
