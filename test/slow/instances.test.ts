// Four servers, each with a folder of its own, on one PostgreSQL.

import { setTimeout as pause } from "node:timers/promises";
import { describe, expect, inject, test, vi } from "vitest";
import { floorwalker } from "../support/cli.ts";
import { SHOPPER } from "../support/desk.ts";
import { helpfulModel } from "../support/models.ts";
import { committedMicros, openCaseAt, openSurroundings } from "../support/processes.ts";
import { cardsOf, idsOf, kindsOf, modeOf, setInstallTime, shopperAt, writeFiles } from "../support/shop.ts";

const DAY_CAP_MICROS = 20_000;
const soon = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });

describe.skipIf(!inject("postgres"))("four instances", () => {
  test("share one cap, one lockout, one digest and one outbox, and a conversation moves between them", async () => {
    const claude = (body) => ({ ...helpfulModel(body), until: pause(30) });
    const world = await openSurroundings({
      database: "postgres",
      claude,
      config: { caps: { day: DAY_CAP_MICROS / 1e6 } },
    });
    await setInstallTime(world.shop.state.db);
    const servers = await Promise.all([1, 2, 3, 4].map(() => world.serve(world.newFolder())));
    const at = (index) => servers[index % servers.length].url;
    // Each fills its own store database from the same `sources`.
    for (const { url } of servers) {
      await soon(async () => expect((await (await fetch(`${url}/v1/products?q=mug`)).json()).products).not.toEqual([]));
    }

    const turns = await Promise.all(
      Array.from({ length: 160 }, (_, n) => shopperAt(at(n), `192.0.2.${n}`).ask("mugs")),
    );
    expect(new Set(turns.map(modeOf))).toEqual(new Set(["claude", "direct"]));
    expect(committedMicros(await world.rows("ledger"))).toBeLessThanOrEqual(DAY_CAP_MICROS);
    expect(committedMicros(await world.rows("ledger"))).toBe(world.standIn.billedMicros);

    const guess = (n) => shopperAt(at(n), "198.51.100.1").ask({ order: { number: "1001", email: `${n}@example.com` } });
    const guesses = await Promise.all(Array.from({ length: 20 }, (_, n) => guess(n)));
    expect(guesses.filter((parts) => kindsOf(parts)[0] === "order_not_found")).toHaveLength(5);

    const chip = (text) => ({ click: { type: "chip", text } });
    const first = await shopperAt(at(0), "198.51.100.2").ask(chip("mugs"));
    const [conversation, products] = [first[0].id, cardsOf(first)];
    const next = (n, request) => shopperAt(at(n), "198.51.100.2").ask(request, { conversation });
    expect(idsOf(cardsOf(await next(1, chip("the second one"))))).toEqual([products[1].id]);
    expect(kindsOf(await next(2, { order: { number: "1002", email: SHOPPER } }))).toEqual(["order"]);
    expect(kindsOf(await next(3, chip("where is my order?")))).toEqual(["order"]);

    const reference = await openCaseAt(at(1), "198.51.100.3", "1003");
    await world.approve(reference, "1003");
    await soon(async () =>
      expect(new Set((await world.rows("outbox")).map(({ state }) => state))).toEqual(new Set(["done"])),
    );
    const outbox = await world.rows("outbox");
    expect(outbox.filter(({ id }) => id.startsWith("mail:digest:"))).toHaveLength(1);
    expect(world.mail.messages).toHaveLength(outbox.filter(({ channel }) => channel === "mail").length);
    expect(world.receiver.requests).toHaveLength(1);
  });

  test("an import says that it reaches only one of them", async () => {
    const world = await openSurroundings({ database: "postgres" });
    const [file] = writeFiles(world.folder, { "faq.md": "## Gift wrap\n\nWe wrap on request." });

    const { stdout, stderr } = await floorwalker(["import", file, "--dir", world.folder], world.environment);

    expect(stdout + stderr).toMatch(/only this instance/);
  });
});
