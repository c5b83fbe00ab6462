// What a running server depends on goes away and comes back. It is never restarted.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, inject, onTestFinished, test, vi } from "vitest";
import { SHOPPER } from "../support/desk.ts";
import { helpfulModel } from "../support/models.ts";
import { openCaseAt, openSurroundings } from "../support/processes.ts";
import { kindsOf, modeOf, shopperAt } from "../support/shop.ts";
import { heldBack } from "../support/stand-in.ts";

const soon = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });

function logOf(server) {
  return server.output.stderr.split("\n").flatMap((line) => (line.startsWith("{") ? JSON.parse(line) : []));
}

/** While the state is out of reach, shoppers are answered with no model. Afterwards Claude answers again. */
async function expectToRideOut(world, server, { start, end, cause }) {
  const shopper = shopperAt(server.url);
  expect(modeOf(await shopper.ask("mugs"))).toBe("claude");
  const calls = world.standIn.requests.length;

  await start();
  const during = await Promise.all([1, 2, 3].map((n) => shopperAt(server.url, `192.0.2.${n}`).ask("bottles")));

  expect(during.map((parts) => [kindsOf(parts), modeOf(parts)])).toEqual(Array(3).fill([["products"], "direct"]));
  expect(world.standIn.requests).toHaveLength(calls);
  expect(logOf(server)).toContainEqual(
    expect.objectContaining({ level: "error", cause: expect.stringMatching(cause) }),
  );
  expect((await fetch(`${server.url}/widget.js`)).status).toBe(200);
  await end();
  await soon(async () => expect(modeOf(await shopper.ask("mugs"))).toBe("claude"));
  expect(await world.rows("ledger")).toHaveLength(world.standIn.requests.length);
}

test.skipIf(process.platform !== "linux")("a disk that takes no more writes", async () => {
  const world = await openSurroundings();
  const server = await world.serve();
  // A file size limit fails the same writes as a full disk, and needs no root.
  const limit = (bytes) => execFileSync("prlimit", ["--pid", String(server.pid), `--fsize=${bytes}:unlimited`]);

  await expectToRideOut(world, server, { start: () => limit(0), end: () => limit("unlimited"), cause: /disk/ });
});

test("a database that another program has locked", async () => {
  const world = await openSurroundings();
  const server = await world.serve();
  const other = new Database(join(world.folder, "state.sqlite"));
  onTestFinished(() => other.close());

  await expectToRideOut(world, server, {
    start: () => other.exec("BEGIN IMMEDIATE"),
    end: () => other.exec("ROLLBACK"),
    cause: /locked/,
  });
});

describe.skipIf(!inject("postgres"))("PostgreSQL", () => {
  /** The network between the server and its database. */
  async function startWire(databaseUrl) {
    const target = new URL(databaseUrl);
    const sockets = new Set();
    const wire = { fault: null };
    const relay = createServer((near) => {
      if (wire.fault === "resets") return near.destroy();
      const far = connect(Number(target.port), target.hostname);
      for (const [from, to] of [
        [near, far],
        [far, near],
      ]) {
        sockets.add(from.on("data", (data) => wire.fault || to.write(data)));
        from.on("error", () => {}).on("close", () => to.destroy());
      }
    });
    await once(relay.listen(0, "127.0.0.1"), "listening");
    wire.cut = () => {
      for (const socket of sockets) socket.destroy();
    };
    onTestFinished(() => {
      wire.cut();
      relay.close();
    });
    wire.url = Object.assign(new URL(databaseUrl), { port: relay.address().port }).href;
    return wire;
  }

  test.each([
    ["resets", /ECONNRESET|terminated/],
    ["goes silent", /timeout/],
  ])("that %s", async (fault, cause) => {
    const world = await openSurroundings({ database: "postgres" });
    const wire = await startWire(world.environment.DATABASE_URL);
    const server = await world.serve(world.folder, { DATABASE_URL: wire.url });

    await expectToRideOut(world, server, {
      start() {
        wire.fault = fault;
        if (fault === "resets") wire.cut();
      },
      end() {
        wire.fault = null;
      },
      cause,
    });
  });
});

test("a case opened while the mail server is away is mailed when it is back, and the log names nobody", async () => {
  const world = await openSurroundings();
  const server = await world.serve(world.folder, { FLOORWALKER_LOG: "debug" });
  await world.mail.stop();

  const reference = await openCaseAt(server.url, "192.0.2.44", "1001");
  await shopperAt(server.url).ask("a kumquat mug, call 202 555 0142");
  await soon(() => expect(logOf(server).map(({ msg }) => msg)).toContain("A delivery failed"));
  await world.mail.start();

  await soon(() => expect(world.mail.messages.map(({ subject }) => subject).join()).toContain(reference));
  expect(server.output.stderr).not.toMatch(new RegExp(`${SHOPPER}|192\\.0\\.2|kumquat|0142|chipped`));
});

test.each([
  ["never answers", { until: new Promise(() => {}) }, "too_slow"],
  ["is overloaded", { status: 529 }, "api_down"],
  ["breaks off mid-stream", { say: "Here", fault: "cut" }, "api_down"],
  ["is out of credit", { status: 400, error: { message: "Your credit balance is too low." } }, "no_credit"],
])("when the API %s, direct mode answers and the founder can see why", async (_, step, fallback) => {
  const world = await openSurroundings({ claude: () => step });
  const server = await world.serve();

  const parts = await shopperAt(server.url).ask("mugs");

  expect([kindsOf(parts), modeOf(parts)]).toEqual([["products"], "direct"]);
  expect(await world.rows("turns")).toMatchObject([{ fallback }]);
});

test("SIGTERM lets the turn in flight finish and settle, and takes no new one", async () => {
  const { until, release } = heldBack();
  const world = await openSurroundings({ claude: (body) => ({ ...helpfulModel(body), until }) });
  const server = await world.serve();
  const turn = shopperAt(server.url).ask("mugs");
  await soon(() => expect(world.standIn.requests).toHaveLength(1));

  const exit = server.stop("SIGTERM");
  await soon(() => expect(fetch(`${server.url}/healthz`)).rejects.toThrow());
  release();

  expect([kindsOf(await turn), await exit]).toEqual([["products"], 0]);
  expect((await world.rows("ledger")).map(({ outcome }) => outcome)).toEqual(["usage"]);
});
