// kill -9, on each database, at seeded moments of the work that matters.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import Database from "better-sqlite3";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { dropExpiredCounters } from "../../server/guards/counters.ts";
import { settleExpiredHolds } from "../../server/meter/ledger.ts";
import { COMMAND_FILE } from "../../server/package.ts";
import { deliverOutbox } from "../../server/worker/senders.ts";
import { floorwalkerHere } from "../support/cli.ts";
import { onEachDatabase } from "../support/databases.ts";
import { feed } from "../support/fixtures.ts";
import { helpfulModel } from "../support/models.ts";
import { committedMicros, openCaseAt, openSurroundings } from "../support/processes.ts";
import { shopperAt, tempFolder, writeFiles } from "../support/shop.ts";

const KILLS = 16;
const DAY_CAP_MICROS = 150_000;
const CATALOG_SIZE = 3000;
const MOMENTS = fc
  .sample(fc.noBias(fc.integer({ min: 0, max: 1000 })), { seed: 9, numRuns: KILLS })
  .map((n) => n / 1000);

const soon = (check) => vi.waitFor(check, { timeout: 30_000, interval: 2 });
const slowModel = (body) => ({ ...helpfulModel(body), until: pause(60) });

/** Runs a command, and kills it after this long unless it has ended. Gives the time that it ran. */
async function runFor(ms, args, { folder, environment }) {
  const startedAt = performance.now();
  const child = spawn(process.execPath, [COMMAND_FILE, ...args, "--dir", folder], {
    env: environment,
    stdio: "ignore",
  });
  const timer = setTimeout(() => child.kill("SIGKILL"), ms);
  await once(child, "exit");
  clearTimeout(timer);
  return performance.now() - startedAt;
}

/** A command spends about half its time starting up, where a kill shows nothing. */
const lateIn = (wholeMs, moment) => wholeMs * (0.5 + moment * 0.55);

async function duringModelCalls(world, round, moment) {
  const server = await world.serve();
  const calls = world.standIn.requests.length;
  const number = String(1001 + round);
  world.cases.set(await openCaseAt(server.url, `198.51.100.${round}`, number), number);
  const turns = [1, 2, 3].map((n) =>
    shopperAt(server.url, `192.0.2.${n}`)
      .post({ message: "mugs" })
      .then((reply) => reply.text()),
  );
  const racingCase = openCaseAt(server.url, `203.0.113.${round}`, number).then((reference) =>
    world.accepted.push(reference),
  );
  const ended = Promise.allSettled([...turns, racingCase]);
  await Promise.race([ended, soon(() => expect(world.standIn.requests.length).toBeGreaterThan(calls)).catch(() => {})]);
  await pause(moment * 150);
  await server.stop("SIGKILL");
  await ended;
}

async function duringARefund(world, _, moment) {
  const [reference, orderId] = [...world.cases].at(-1);
  await world.approve(reference, orderId);
  const requests = world.receiver.requests.length;
  if (moment < 0.4) world.receiver.script.push("pay_then_hang");
  const server = await world.serve();
  if (moment < 0.8) await soon(() => expect(world.receiver.requests.length).toBeGreaterThan(requests));
  await pause(moment * 10);
  await server.stop("SIGKILL");
}

async function duringAnImport(world, round, moment) {
  const products = Array.from({ length: CATALOG_SIZE }, (_, id) => ({
    id: `lamp-${id}`,
    title: `Lamp ${id}`,
    price: String(round + 1),
  }));
  const [file] = writeFiles(world.exports, { "lamps.json": feed({ products }) });
  world.importMs ??= await runFor(60_000, ["import", file], world);
  await runFor(lateIn(world.importMs, moment), ["import", file], world);
}

async function duringADigest(world, round, moment) {
  const send = (day) => ["digest", "--send", "--date", day];
  world.digestMs ??= await runFor(60_000, send("2020-01-01"), world);
  const day = `${1950 + round}-01-01`;
  await runFor(lateIn(world.digestMs, moment), send(day), world);
  world.digestDays.push(day);
}

function expectFilesWhole({ folder, environment }) {
  for (const name of environment.DATABASE_URL ? ["store"] : ["store", "state"]) {
    const database = new Database(join(folder, `${name}.sqlite`));
    expect([database.pragma("integrity_check", { simple: true }), database.pragma("foreign_key_check")]).toEqual([
      "ok",
      [],
    ]);
    database.close();
  }
}

async function expectNothingLost(world) {
  expectFilesWhole(world);
  const lamps = world.shop.store.all(
    "SELECT count(*) AS count FROM products WHERE id LIKE 'lamp-%' GROUP BY record ->> '$.variants[0].priceE4'",
  );
  expect(lamps, "every lamp is of one import").toEqual(world.importMs ? [{ count: CATALOG_SIZE }] : []);

  const ledger = await world.rows("ledger");
  const budgets = await world.rows("budgets");
  const days = budgets.filter(({ key }) => key.startsWith("day:")).map(({ used_micros }) => used_micros);
  expect(Math.max(...days)).toBeLessThanOrEqual(DAY_CAP_MICROS);
  expect(days.reduce((sum, micros) => sum + micros, 0)).toBe(committedMicros(ledger));
  expect(committedMicros(ledger)).toBeGreaterThanOrEqual(world.standIn.billedMicros);

  const references = (await world.rows("cases")).map(({ reference }) => reference);
  expect(references).toEqual(expect.arrayContaining([...world.cases.keys(), ...world.accepted]));
}

/** No process is alive, so this stands for an hour in which its holds, leases and hourly limits run out. */
async function passAnHour({ shop }) {
  const later = Date.now() + 3_600_000;
  await settleExpiredHolds(shop.state.db, later);
  await dropExpiredCounters(shop.state.db, later);
  await shop.state.db.updateTable("outbox").set({ due_at: 0 }).where("state", "=", "waiting").execute();
}

onEachDatabase((database) => {
  test("after each kill the databases are whole, the cap holds, and no case, digest or refund is lost or doubled", async () => {
    const config = { caps: { day: DAY_CAP_MICROS / 1e6 }, sources: [] };
    const surroundings = await openSurroundings({ database, config, claude: slowModel });
    const world = { ...surroundings, exports: tempFolder(), cases: new Map(), accepted: [], digestDays: [] };
    const kinds = [duringModelCalls, duringARefund, duringAnImport, duringADigest];

    for (const [round, moment] of MOMENTS.entries()) {
      const kill = kinds[round % kinds.length];
      // An import writes only the store database, which is SQLite either way.
      if (kill === duringAnImport && database === "postgres") continue;
      await kill(world, round, moment);
      await expectNothingLost(world);
      await passAnHour(world);
    }
    world.receiver.script.length = 0;
    await deliverOutbox(world.services);
    for (const day of world.digestDays)
      await floorwalkerHere(["digest", "--send", "--date", day, "--dir", world.folder], world.environment);

    const { requests, payments } = world.receiver;
    const approvals = await world.rows("refunds");
    expect(payments.map(({ id }) => id).toSorted()).toEqual(approvals.map(({ id }) => id).toSorted());
    expect(new Set(requests.map(({ id }) => id)).size, "a repeat has the first one's id").toBe(approvals.length);
    const messageIds = (about) =>
      new Set(world.mail.messages.filter(({ text }) => text.includes(about)).map(({ messageId }) => messageId));
    for (const reference of [...world.cases.keys(), ...world.accepted])
      expect(messageIds(reference).size, reference).toBeGreaterThan(0);
    const digests = (await world.rows("outbox")).filter(({ id }) => id.startsWith("mail:digest:19"));
    expect(digests.map(({ state }) => state)).toEqual(world.digestDays.map(() => "done"));
    const sent = (await world.rows("outbox")).filter(({ channel, state }) => channel === "mail" && state === "done");
    expect(messageIds("").size, "one Message-ID for each mail, however often it went").toBe(sent.length);
    // Otherwise the kills all missed, and this test has shown nothing.
    expect((await world.rows("ledger")).map(({ outcome }) => outcome)).toContain("expired");
    expect(requests.length).toBeGreaterThan(payments.length);
  });
});
